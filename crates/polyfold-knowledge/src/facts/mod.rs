//! Facts `(pointer, kind, amount)`, as `llvm.assume` bundles and attributes carry them.
//!
//! Facts of one pointer and kind are ordered by amount: the larger implies the smaller, and the
//! join keeps it. Facts of different pointers become comparable in [canonical
//! form](Fact::canonical).

mod assumes;
mod build;
mod canonical;
mod pointer;
mod query;
mod simplify;

use polyfold_ir::{Attribute, Attributes, Bundle, Function, Int, ValueId};

pub use build::{build_assumes, save_facts};
pub use query::{FactIndex, Facts};
pub use simplify::simplify_assumes;

/// What a [`Fact`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FactKind {
    /// The value is neither `undef` nor poison.
    NoUndef,
    /// The pointer is not null.
    NonNull,
    /// The address is a multiple of the amount.
    Align,
    /// So many bytes can be loaded from the pointer.
    Dereferenceable,
    /// The pointer is null, or so many bytes can be loaded from it.
    DereferenceableOrNull,
    /// This code seldom runs. It is the only kind without a subject.
    Cold,
}

impl FactKind {
    const OF_VALUES: [Self; 5] = [
        Self::NoUndef,
        Self::NonNull,
        Self::Align,
        Self::Dereferenceable,
        Self::DereferenceableOrNull,
    ];

    /// The name of the attribute, which is also the tag of the bundle.
    fn name(self) -> &'static str {
        match self {
            Self::NoUndef => "noundef",
            Self::NonNull => "nonnull",
            Self::Align => "align",
            Self::Dereferenceable => "dereferenceable",
            Self::DereferenceableOrNull => "dereferenceable_or_null",
            Self::Cold => "cold",
        }
    }

    fn of_bundle(bundle: &Bundle) -> Option<Self> {
        Self::OF_VALUES.into_iter().find(|kind| bundle.tag == kind.name())
    }

    fn has_amount(self) -> bool {
        matches!(self, Self::Align | Self::Dereferenceable | Self::DereferenceableOrNull)
    }

    /// Whether freeing memory can make a fact of this kind false.
    fn can_expire(self) -> bool {
        matches!(self, Self::Dereferenceable | Self::DereferenceableOrNull)
    }

    /// The amount that `attributes` state for this kind.
    fn amount_in(self, attributes: &Attributes) -> Option<u64> {
        if self.has_amount() {
            attributes.amount(self.name())
        } else {
            attributes.has(self.name()).then_some(0)
        }
    }
}

/// Something that holds at a point of a function, on pain of undefined behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fact {
    subject: Option<ValueId>,
    kind: FactKind,
    amount: u64,
}

/// The largest alignment that IR can state.
const MAX_ALIGN: u64 = 1 << 32;

impl Fact {
    const COLD: Self = Self { subject: None, kind: FactKind::Cold, amount: 0 };

    /// A fact about `subject`. Parts that the kind does not have are ignored, and an alignment
    /// becomes the largest power of two that divides it.
    pub fn new(subject: ValueId, kind: FactKind, amount: u64) -> Self {
        let amount = match kind {
            FactKind::Cold => return Self::COLD,
            FactKind::Align => common_alignment(MAX_ALIGN, amount.max(1)),
            FactKind::NoUndef | FactKind::NonNull => 0,
            FactKind::Dereferenceable | FactKind::DereferenceableOrNull => amount,
        };
        Self { subject: Some(subject), kind, amount }
    }

    /// Reads a bundle of `llvm.assume`. `None` for other tags and for amounts that are not constant.
    pub(crate) fn from_bundle(function: &Function, bundle: &Bundle) -> Option<Self> {
        if bundle.tag == FactKind::Cold.name() {
            return Some(Self::COLD);
        }
        let kind = FactKind::of_bundle(bundle)?;
        let number = |value| function.as_int(value)?.to_u64();
        let (&subject, amounts) = bundle.operands.split_first()?;
        let amount = match (kind, amounts) {
            (FactKind::NoUndef | FactKind::NonNull, []) => 0,
            (_, &[amount]) => number(amount)?,
            (FactKind::Align, &[align, offset]) => {
                common_alignment(number(align)?, number(offset)?)
            }
            _ => return None,
        };
        let says_something = match kind {
            FactKind::Align => number(amounts[0])?.is_power_of_two(),
            _ => amount > 0 || !kind.has_amount(),
        };
        says_something.then(|| Self::new(subject, kind, amount))
    }

    /// The facts that `attributes` state of `subject`.
    pub(crate) fn from_attributes(
        subject: ValueId,
        attributes: &Attributes,
    ) -> impl Iterator<Item = Self> {
        let stated =
            move |kind: FactKind| Some(Self::new(subject, kind, kind.amount_in(attributes)?));
        FactKind::OF_VALUES.into_iter().filter_map(stated)
    }

    /// The value that it speaks of.
    pub fn subject(self) -> Option<ValueId> {
        self.subject
    }

    /// What it says.
    pub fn kind(self) -> FactKind {
        self.kind
    }

    /// A number of bytes; zero for the kinds that have none.
    pub fn amount(self) -> u64 {
        self.amount
    }

    /// Whether `other` has the same subject and kind, and no larger amount.
    pub fn implies(self, other: Self) -> bool {
        self.topic() == other.topic() && self.amount >= other.amount
    }

    /// The one fact that says what both do, if they have the same subject and kind.
    pub fn join(self, other: Self) -> Option<Self> {
        (self.topic() == other.topic())
            .then(|| Self { amount: self.amount.max(other.amount), ..self })
    }

    fn topic(self) -> Topic {
        (self.subject, self.kind)
    }

    fn to_bundle(self, function: &mut Function) -> Bundle {
        let amount = self.kind.has_amount().then(|| function.int(Int::new(64, self.amount.into())));
        Bundle {
            tag: self.kind.name().into(),
            operands: self.subject.into_iter().chain(amount).collect(),
        }
    }

    fn to_attribute(self) -> Attribute {
        if self.kind.has_amount() {
            Attribute::with_argument(self.kind.name(), self.amount)
        } else {
            Attribute::flag(self.kind.name())
        }
    }
}

/// Facts of one topic differ only in their amount.
type Topic = (Option<ValueId>, FactKind);

/// The alignment that is left when a multiple of `offset` is added to a multiple of `align`.
fn common_alignment(align: u64, offset: u64) -> u64 {
    let bits = align | offset;
    bits & bits.wrapping_neg()
}

/// Adds `fact` to a list that has at most one of each topic.
fn join_into(facts: &mut Vec<Fact>, fact: Fact) {
    match facts.iter_mut().find(|known| known.topic() == fact.topic()) {
        Some(known) => known.amount = known.amount.max(fact.amount),
        None => facts.push(fact),
    }
}
