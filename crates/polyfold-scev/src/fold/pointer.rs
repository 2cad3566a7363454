//! Pointers: their base, their offset from it, and their address.
//!
//! A pointer expression is an unknown pointer (or a minimum or maximum of pointers) plus integers.
//! `ptrtoint` sinks to the unknown pointers, so all other arithmetic is on integers.

use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr, Node};
use crate::program::Scalar;

impl Evolution<'_> {
    /// The address of a pointer, at the width of its offsets. An integer is returned as it is.
    pub fn address(&mut self, e: Expr) -> Expr {
        if !self.is_pointer(e) {
            return e;
        }
        let width = self.width(e);
        let address = self.memoized(
            |caches| &mut caches.casts,
            (CastKind::PtrToInt, e, width),
            |this| match *this.node(e) {
                Node::Unknown(value) if this.program.is_null(value) => this.int(width, 0),
                Node::Unknown(_) => {
                    this.intern(Node::Cast(CastKind::PtrToInt, e), Scalar::int(width))
                }
                _ => this.map_operands(e, Self::address),
            },
        );
        self.copy_flags(e, address);
        address
    }

    /// The pointer that `e` is an offset from. An integer is returned as it is.
    pub fn pointer_base(&self, e: Expr) -> Expr {
        match self.node(e) {
            Node::Add(operands) | Node::Recurrence(_, operands) => operands
                .iter()
                .find(|&&operand| self.is_pointer(operand))
                .map_or(e, |&inner| self.pointer_base(inner)),
            _ => e,
        }
    }

    /// The distance in bytes of the pointer `e` from its base. An integer is returned as it is.
    pub(crate) fn pointer_offset(&mut self, e: Expr) -> Expr {
        match self.node(e) {
            _ if !self.is_pointer(e) => e,
            Node::Add(_) | Node::Recurrence(..) => self.map_operands(e, Self::pointer_offset),
            _ => self.int(self.width(e), 0),
        }
    }

    /// `a - b` in bytes, if the pointers have the same base.
    pub fn pointer_difference(&mut self, a: Expr, b: Expr) -> Option<Expr> {
        (self.pointer_base(a) == self.pointer_base(b)).then(|| {
            let (a, b) = (self.pointer_offset(a), self.pointer_offset(b));
            self.sub(a, b)
        })
    }
}
