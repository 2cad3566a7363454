//! The table of interned expressions, and their canonical order.
//!
//! An expression denotes a bit pattern, given the values of its unknowns and the iteration that
//! each loop is in (or was in when it was left). Folding builds one node for each canonical form,
//! so comparing ids compares forms. Operands of commutative nodes are sorted by structure, never
//! by id, so a form does not depend on the order in which questions were asked.

use std::cmp::Ordering;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use polyfold_ir::{Int, LoopId, ValueId};
use smallvec::SmallVec;

use crate::evolution::Evolution;
use crate::facts::NoWrap;
use crate::program::Point;
use crate::range::Sign;

/// The depth past which a value is left unknown. It bounds every recursion over an expression.
const MAX_DEPTH: u16 = 40;
/// The number of nodes, counted as a tree, past which a value is left unknown.
const MAX_SIZE: u32 = 4096;

/// An interned expression. It has a meaning only for the [`Evolution`] that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Expr(u32);

pub(crate) type List = SmallVec<[Expr; 4]>;

/// The operands of a node, as a slice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Operands(pub(crate) List);

impl std::ops::Deref for Operands {
    type Target = [Expr];

    fn deref(&self) -> &[Expr] {
        &self.0
    }
}

/// A change of type. The target's width is that of the expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum CastKind {
    /// The address of an unknown pointer.
    PtrToInt,
    /// The low bits.
    Truncate,
    /// The same unsigned value.
    ZeroExtend,
    /// The same signed value.
    SignExtend,
}

impl CastKind {
    pub(crate) fn extension(sign: Sign) -> Self {
        if sign.is_signed() { Self::SignExtend } else { Self::ZeroExtend }
    }
}

/// Which extreme a [`Node::MinMax`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum MinMax {
    /// The unsigned maximum.
    UMax,
    /// The signed maximum.
    SMax,
    /// The unsigned minimum.
    UMin,
    /// The signed minimum.
    SMin,
}

impl MinMax {
    pub(crate) fn new(sign: Sign, is_max: bool) -> Self {
        match (sign, is_max) {
            (Sign::Unsigned, true) => Self::UMax,
            (Sign::Signed, true) => Self::SMax,
            (Sign::Unsigned, false) => Self::UMin,
            (Sign::Signed, false) => Self::SMin,
        }
    }

    /// How the operands are read.
    pub fn sign(self) -> Sign {
        if matches!(self, Self::SMax | Self::SMin) { Sign::Signed } else { Sign::Unsigned }
    }

    /// Whether it takes the greatest operand.
    pub fn is_max(self) -> bool {
        matches!(self, Self::UMax | Self::SMax)
    }

    pub(crate) fn pick(self, a: Int, b: Int) -> Int {
        if self.is_max() { self.sign().greater(a, b) } else { self.sign().lesser(a, b) }
    }
}

/// The outermost operation of an expression. Arithmetic wraps at the expression's width.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Node {
    /// An integer.
    Constant(Int),
    /// The run-time multiplier of scalable vector lengths.
    VScale,
    /// A value that is not taken apart, such as an argument or a load.
    Unknown(ValueId),
    /// A change of type.
    Cast(CastKind, Expr),
    /// A sum. A constant comes first. At most one operand is a pointer.
    Add(Operands),
    /// A product. A constant comes first.
    Mul(Operands),
    /// An unsigned quotient, rounded down.
    UDiv(Expr, Expr),
    /// The chain of recurrences `{a,+,b,+,c}`: `a + b·C(t,1) + c·C(t,2)` in iteration `t` of the
    /// loop. The operands are known before the loop is entered.
    Recurrence(LoopId, Operands),
    /// A minimum or maximum.
    MinMax(MinMax, Operands),
    /// An unsigned minimum that stops at the first zero, so later operands may then be poison.
    SequentialUMin(Operands),
}

impl Node {
    pub(crate) fn operands(&self) -> List {
        match self {
            Self::Constant(_) | Self::VScale | Self::Unknown(_) => List::new(),
            Self::Cast(_, operand) => List::from_slice(&[*operand]),
            Self::UDiv(a, b) => List::from_slice(&[*a, *b]),
            Self::Add(list)
            | Self::Mul(list)
            | Self::Recurrence(_, list)
            | Self::MinMax(_, list)
            | Self::SequentialUMin(list) => List::from_slice(list),
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Constant(_) => 0,
            Self::VScale => 1,
            Self::Cast(CastKind::PtrToInt, _) => 14,
            Self::Cast(kind, _) => 1 + *kind as u8,
            Self::Add(_) => 5,
            Self::Mul(_) => 6,
            Self::UDiv(..) => 7,
            Self::Recurrence(..) => 8,
            Self::MinMax(kind, _) => 9 + *kind as u8,
            Self::SequentialUMin(_) => 13,
            Self::Unknown(_) => 15,
        }
    }
}

/// An integer type, or a pointer type with the width of its offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Scalar {
    pub(crate) width: u32,
    pub(crate) address_space: Option<u32>,
}

impl Scalar {
    pub(crate) fn int(width: u32) -> Self {
        Self { width, address_space: None }
    }
}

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
