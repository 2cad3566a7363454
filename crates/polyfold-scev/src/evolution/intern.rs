//! The table of interned expressions, and their canonical order.
//!
//! Folding builds one node for each canonical form, so comparing ids compares forms. Operands of
//! commutative nodes are sorted by structure, never by id, so a form does not depend on the order in
//! which questions were asked.

use std::cmp::Ordering;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use polyfold_ir::Int;

use super::Evolution;
use crate::expr::{Expr, List, Node, Operands};
use crate::flags::NoWrap;
use crate::program::{Point, Scalar};

/// The depth past which a value is left unknown. It bounds every recursion over an expression.
const MAX_DEPTH: u16 = 40;
/// The number of nodes, counted as a tree, past which a value is left unknown.
const MAX_SIZE: u32 = 4096;

pub(crate) struct Entry {
    pub(crate) node: Node,
    pub(crate) scalar: Scalar,
    /// What is known so far. It only grows.
    pub(crate) flags: NoWrap,
    /// The first place at which every unknown is defined and every loop entered.
    pub(crate) birth: Point,
    pub(crate) has_recurrence: bool,
    depth: u16,
    size: u32,
}

#[derive(Default)]
pub(crate) struct Interner {
    entries: Vec<Entry>,
    index: HashTable<Expr>,
    hasher: DefaultHashBuilder,
}

impl Interner {
    fn find(&self, node: &Node, scalar: Scalar) -> Result<Expr, u64> {
        let hash = self.hasher.hash_one((node, scalar));
        let same = |&known: &Expr| self[known].scalar == scalar && self[known].node == *node;
        self.index.find(hash, same).copied().ok_or(hash)
    }
}

impl std::ops::Index<Expr> for Interner {
    type Output = Entry;

    fn index(&self, e: Expr) -> &Entry {
        &self.entries[e.0 as usize]
    }
}

impl std::ops::IndexMut<Expr> for Interner {
    fn index_mut(&mut self, e: Expr) -> &mut Entry {
        &mut self.entries[e.0 as usize]
    }
}

impl Evolution<'_> {
    /// The id of `node` exactly as given: nothing is folded or sorted.
    pub(crate) fn intern(&mut self, node: Node, scalar: Scalar) -> Expr {
        let hash = match self.exprs.find(&node, scalar) {
            Ok(known) => return known,
            Err(hash) => hash,
        };
        let birth = match node {
            Node::Unknown(value) => self.program.definition(value),
            Node::Recurrence(lp, _) => self.program.start_of(self.program.header(lp)),
            _ => Point::ENTRY,
        };
        let (operands, has_recurrence) = (node.operands(), matches!(node, Node::Recurrence(..)));
        let mut entry = Entry {
            node,
            scalar,
            flags: NoWrap::empty(),
            birth,
            has_recurrence,
            depth: 1,
            size: 1,
        };
        for operand in operands.iter().map(|&operand| &self.exprs[operand]) {
            entry.birth = entry.birth.max(operand.birth);
            entry.has_recurrence |= operand.has_recurrence;
            entry.depth = entry.depth.max(operand.depth.saturating_add(1));
            entry.size = entry.size.saturating_add(operand.size);
        }
        let Interner { entries, index, hasher } = &mut self.exprs;
        let id = Expr(entries.len() as u32);
        entries.push(entry);
        index.insert_unique(hash, id, |e| {
            hasher.hash_one((&entries[e.0 as usize].node, entries[e.0 as usize].scalar))
        });
        id
    }

    /// Interns a commutative node. It is a pointer if an operand is.
    pub(crate) fn intern_sorted(
        &mut self,
        mut operands: List,
        make: impl FnOnce(Operands) -> Node,
    ) -> Expr {
        if let [only] = operands[..] {
            return only;
        }
        operands.sort_unstable_by(|&a, &b| self.canonical_order(a, b));
        let typed =
            operands.iter().find(|&&operand| self.is_pointer(operand)).unwrap_or(&operands[0]);
        let scalar = self.exprs[*typed].scalar;
        self.intern(make(Operands(operands)), scalar)
    }

    /// Only the first pair of differing operands is followed, so this takes time linear in the depth.
    pub(crate) fn canonical_order(&self, a: Expr, b: Expr) -> Ordering {
        if a == b {
            return Ordering::Equal;
        }
        let (left, right) = (&self.exprs[a], &self.exprs[b]);
        let head = left
            .node
            .rank()
            .cmp(&right.node.rank())
            .then(left.scalar.width.cmp(&right.scalar.width));
        head.then_with(|| match (&left.node, &right.node) {
            (Node::Constant(x), Node::Constant(y)) => x.cmp_unsigned(y),
            (Node::Unknown(x), Node::Unknown(y)) => left.birth.cmp(&right.birth).then(x.cmp(y)),
            (Node::Recurrence(x, _), Node::Recurrence(y, _)) if x != y => {
                right.birth.cmp(&left.birth)
            }
            (x, y) => {
                let (xs, ys) = (x.operands(), y.operands());
                let differing = xs.iter().zip(&ys).find(|(x, y)| x != y);
                xs.len().cmp(&ys.len()).then_with(|| {
                    differing.map_or(Ordering::Equal, |(&x, &y)| self.canonical_order(x, y))
                })
            }
        })
    }

    pub(crate) fn is_oversized(&self, e: Expr) -> bool {
        self.exprs[e].depth > MAX_DEPTH || self.exprs[e].size > MAX_SIZE
    }

    /// The outermost operation of `e`.
    pub fn node(&self, e: Expr) -> &Node {
        &self.exprs[e].node
    }

    /// The direct operands of `e`.
    pub fn operands(&self, e: Expr) -> Operands {
        Operands(self.node(e).operands())
    }

    /// The number of bits of `e`; for a pointer, of its offsets.
    pub fn width(&self, e: Expr) -> u32 {
        self.exprs[e].scalar.width
    }

    /// Whether `e` is a pointer.
    pub fn is_pointer(&self, e: Expr) -> bool {
        self.exprs[e].scalar.address_space.is_some()
    }

    /// The value of `e`, if it is a constant.
    pub fn as_constant(&self, e: Expr) -> Option<&Int> {
        match self.node(e) {
            Node::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The signed value of `e`, if it is a constant that fits.
    pub fn as_i64(&self, e: Expr) -> Option<i64> {
        self.as_constant(e)?.to_i64()
    }

    pub(crate) fn is_zero(&self, e: Expr) -> bool {
        self.as_constant(e).is_some_and(Int::is_zero)
    }

    /// The constant `value`.
    pub fn constant(&mut self, value: Int) -> Expr {
        let scalar = Scalar::int(value.bits());
        self.intern(Node::Constant(value), scalar)
    }

    /// The constant `value` modulo `2^width`.
    pub fn int(&mut self, width: u32, value: i64) -> Expr {
        self.constant(Int::new(width, value.into()))
    }

    /// `vscale` as an integer of the given width.
    pub fn vscale(&mut self, width: u32) -> Expr {
        self.intern(Node::VScale, Scalar::int(width))
    }

    /// The first subexpression of `e`, itself included, that `wanted` accepts.
    pub fn find(&self, e: Expr, mut wanted: impl FnMut(Expr) -> bool) -> Option<Expr> {
        let mut seen = hashbrown::HashSet::new();
        let mut pending = List::from_slice(&[e]);
        while let Some(next) = pending.pop() {
            if wanted(next) {
                return Some(next);
            }
            let operands = self.node(next).operands();
            // Small expressions are cheaper to walk as trees.
            if self.exprs[next].size < 16 || seen.insert(next) {
                pending.extend(operands.into_iter().rev());
            }
        }
        None
    }
}
