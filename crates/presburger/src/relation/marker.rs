//! The type parameters of [`Relation`](crate::Relation). You need them only to write code that is
//! generic over several of its six forms.

mod sealed {
    pub trait Sealed: Send + Sync + 'static {}
}

/// Whether the elements are points or pairs of points.
pub trait Kind: sealed::Sealed {
    #[doc(hidden)]
    const IS_MAP: bool;
}

/// How many disjuncts and spaces a relation may have.
pub trait Form: sealed::Sealed {
    /// The form of a result that may need several disjuncts.
    type General: Form<General = Self::General>;
    #[doc(hidden)]
    const IS_UNION: bool = false;
    #[doc(hidden)]
    const IS_BASIC: bool = false;
}

/// The forms that have exactly one space.
pub trait OneSpace: Form<General = Plain> {}

/// The kind of sets.
#[derive(Debug)]
pub enum Points {}

/// The kind of maps.
#[derive(Debug)]
pub enum Pairs {}

/// One conjunction of constraints.
#[derive(Debug)]
pub enum Basic {}

/// Any number of disjuncts, in one space.
#[derive(Debug)]
pub enum Plain {}

/// Any number of disjuncts, in any number of spaces.
#[derive(Debug)]
pub enum Union {}

impl sealed::Sealed for Points {}
impl sealed::Sealed for Pairs {}
impl sealed::Sealed for Basic {}
impl sealed::Sealed for Plain {}
impl sealed::Sealed for Union {}

impl Kind for Points {
    const IS_MAP: bool = false;
}

impl Kind for Pairs {
    const IS_MAP: bool = true;
}

impl Form for Basic {
    type General = Plain;
    const IS_BASIC: bool = true;
}

impl Form for Plain {
    type General = Plain;
}

impl Form for Union {
    type General = Union;
    const IS_UNION: bool = true;
}

impl OneSpace for Basic {}
impl OneSpace for Plain {}
