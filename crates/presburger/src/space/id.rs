//! Identifiers of parameters, tuples and dimensions.

use std::any::Any;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use smol_str::SmolStr;

/// A name, which may carry a value of yours.
///
/// Identifiers without data are equal when their names are. One with data is equal to its own clones
/// only, so two statements that share a name stay apart. Text holds the name alone.
///
/// ```
/// use presburger::Id;
///
/// let statement = Id::new("S").with_data(42_u32);
/// assert_eq!(statement.data::<u32>(), Some(&42));
/// assert_ne!(statement, Id::new("S"));
/// ```
#[derive(Clone)]
#[doc(alias = "isl_id")]
pub struct Id {
    name: SmolStr,
    data: Option<Arc<dyn Any + Send + Sync>>,
}

impl Id {
    /// An identifier without data.
    pub fn new(name: impl AsRef<str>) -> Id {
        Id { name: SmolStr::new(name), data: None }
    }

    /// A new identifier with this name and `data`.
    #[must_use]
    pub fn with_data(self, data: impl Any + Send + Sync) -> Id {
        Id { data: Some(Arc::new(data)), ..self }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The data, if there is any and it has the type `T`.
    #[doc(alias = "get_user")]
    pub fn data<T: Any>(&self) -> Option<&T> {
        self.data.as_deref()?.downcast_ref()
    }

    fn identity(&self) -> usize {
        self.data.as_ref().map_or(0, |data| Arc::as_ptr(data).addr())
    }
}

impl PartialEq for Id {
    #[inline]
    fn eq(&self, other: &Id) -> bool {
        self.name == other.name && self.identity() == other.identity()
    }
}

impl Eq for Id {}

impl Hash for Id {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// By name. The order of identifiers that differ in their data alone may change from run to run.
impl Ord for Id {
    fn cmp(&self, other: &Id) -> Ordering {
        (&self.name, self.identity()).cmp(&(&other.name, other.identity()))
    }
}

impl PartialOrd for Id {
    fn partial_cmp(&self, other: &Id) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<&str> for Id {
    fn from(name: &str) -> Id {
        Id::new(name)
    }
}

impl From<String> for Id {
    fn from(name: String) -> Id {
        Id::new(name)
    }
}

impl From<&Id> for Id {
    fn from(id: &Id) -> Id {
        id.clone()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
