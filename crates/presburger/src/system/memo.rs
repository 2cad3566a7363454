//! A result that a solver keeps with a system, to save work. It is no part of the system's value.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::System;

/// It holds a copy of the system too, so that any later change to that is noticed.
#[derive(Clone, Default)]
pub(super) struct Memo(Option<Arc<(System, Box<dyn Any + Send + Sync>)>>);

impl PartialEq for Memo {
    fn eq(&self, _: &Memo) -> bool {
        true
    }
}

impl Eq for Memo {}

impl Hash for Memo {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl fmt::Debug for Memo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl System {
    pub(crate) fn remember(&mut self, result: impl Any + Send + Sync) {
        self.memo = Memo(Some(Arc::new((self.with_room(0), Box::new(result)))));
    }

    /// Returns the result that was kept, unless the system has changed since.
    #[inline]
    pub(crate) fn recall<T: Any>(&self) -> Option<&T> {
        let (then, result) = self.memo.0.as_deref()?;
        result.downcast_ref().filter(|_| then == self)
    }
}
