//! The nest: new code with every choice made, one step short of IR.
//!
//! Each loop counts from 0 in steps of 1, and everything that depends on counters is a [`Poly`].

mod convert;
mod disjoint;
mod lanes;
mod limits;
mod lower;
mod poly;
mod promotion;
mod speculation;
mod statement;

use polyfold_ir::{DataLayout, Type, ValueId};
use polyfold_scop::{ArrayId, Test};
use presburger::Int;

pub use lanes::{can_vectorize, is_elementwise};
pub(crate) use lower::lower;
pub use lower::{narrowest_vector, size_limit, statement_size};
pub(crate) use poly::{Atom, Cond, Poly, Var};
pub(crate) use speculation::{Speculation, divides_singles, may_raise};
pub use speculation::{averts_trap, is_ordered_extremum};

use crate::Operator;

/// Lanes that are at most this many elements apart are reached by one wide access and a shuffle.
pub const MAX_SPREAD: i64 = 4;

/// The new code of a region.
#[derive(Debug)]
pub(crate) struct Nest {
    pub(crate) root: Node,
    /// Indexed by [`SlotId`].
    pub(crate) slots: Vec<Slot>,
    /// The slot of each scalar of the model, outside the loops in which it is private.
    pub(crate) scalars: Vec<Option<SlotId>>,
    /// The temporaries that need storage.
    pub(crate) temporaries: Vec<ArrayId>,
    /// For each statement of the model.
    pub(crate) speculations: Vec<Speculation>,
    /// [Those of the program](crate::Program::regrouped), and the updates of totals that are folded.
    pub(crate) regrouped: Vec<ValueId>,
    /// The parameters for which no bound or condition of the nest overflows.
    pub(crate) limits: Test,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SlotId(pub(crate) usize);

/// A variable of the new code. It becomes an alloca, which LLVM turns into a register.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub(crate) ty: Type,
    /// The number of lanes, if each has a value of its own.
    pub(crate) lanes: Option<u32>,
}

#[derive(Debug)]
pub(crate) enum Node {
    Block(Vec<Node>),
    For(Loop),
    /// A condition on the lane masks both sides.
    If(Cond, Box<Node>, Box<Node>),
    /// Runs the body once, on vectors. Lanes do not nest.
    Lanes(Lanes, Box<Node>),
    /// Loads elements into slots, runs the body, and stores them back.
    Promote(Vec<Promoted>, Box<Node>),
    /// Runs the body with an accumulator in each lane, and then folds those into their totals.
    Fold(Vec<Folded>, Box<Node>),
    Instance(Instance),
}

#[derive(Debug)]
pub(crate) struct Loop {
    pub(crate) var: Var,
    /// The number of iterations; none if it is not positive.
    pub(crate) count: Poly,
    /// Whether there is an iteration.
    pub(crate) runs: Cond,
    pub(crate) kind: LoopKind,
    pub(crate) body: Box<Node>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LoopKind {
    Sequential,
    /// No iteration depends on another through memory.
    Independent,
    /// Shared among threads, each of which has its own slots and these temporaries.
    Threads(Vec<ArrayId>),
}

#[derive(Clone, Debug)]
pub(crate) struct Lanes {
    pub(crate) var: Var,
    pub(crate) width: u32,
    /// How many lanes run, unless all do. At least one does.
    pub(crate) active: Option<Poly>,
}

/// An element that is kept in a slot.
#[derive(Debug)]
pub(crate) struct Promoted {
    pub(crate) slot: SlotId,
    pub(crate) element: Element,
    /// When the body writes the element. Otherwise it does not touch it.
    pub(crate) when: Cond,
}

/// A total whose updates go to the lanes of another slot for a while.
#[derive(Debug)]
pub(crate) struct Folded {
    pub(crate) total: SlotId,
    /// Their number is a power of two.
    pub(crate) lanes: SlotId,
    pub(crate) operator: Operator,
}

/// One run of a statement.
#[derive(Debug)]
pub(crate) struct Instance {
    /// A position in the model's statements.
    pub(crate) statement: usize,
    /// The value of its innermost counter.
    pub(crate) innermost: Option<Poly>,
    /// The value of each of its derived formulas.
    pub(crate) derived: Vec<Poly>,
    /// The place of each of its accesses.
    pub(crate) places: Vec<Place>,
    /// For each jammed loop around it, an id in the order of variables, and the number of its copy.
    pub(crate) copies: Vec<(u32, u32)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) target: Target,
    /// When the access is made.
    pub(crate) when: Cond,
}

#[derive(Clone, Debug)]
pub(crate) enum Target {
    Slot(SlotId),
    Element(Element),
    /// Where the instruction's operand points.
    Operand,
}

/// A place in memory.
#[derive(Clone, Debug)]
pub(crate) struct Element {
    pub(crate) array: ArrayId,
    /// The bytes from the array's base.
    pub(crate) offset: Poly,
    /// The subscripts, if it is one whole element of an array that is written.
    pub(crate) subscripts: Option<Vec<Poly>>,
    /// The type of what is read or written.
    pub(crate) ty: Type,
    pub(crate) align: u64,
}

impl Element {
    /// Returns whether `var` moves it in even steps that are too long for a wide access.
    pub(crate) fn is_far(&self, var: Var, layout: &DataLayout) -> bool {
        let size = layout.size(&self.ty).unwrap_or(1).max(1);
        let reach = &Int::from(size) * &Int::from(MAX_SPREAD);
        let stride = self.offset.split(var).map(|(_, stride)| stride.as_constant());
        stride.is_some_and(|stride| stride.is_none_or(|stride| stride.abs() > reach))
            || self.offset.looks_up(var)
    }
}

impl Place {
    pub(crate) fn element(&self) -> Option<&Element> {
        if let Target::Element(element) = &self.target { Some(element) } else { None }
    }
}

impl Node {
    const NOTHING: Node = Node::Block(Vec::new());

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Node::Block(parts) if parts.is_empty())
    }

    fn block(parts: impl IntoIterator<Item = Node>) -> Node {
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        <[Node; 1]>::try_from(parts).map_or_else(Node::Block, |[only]| only)
    }

    pub(crate) fn children(&self) -> Vec<&Node> {
        match self {
            Node::Block(parts) => parts.iter().collect(),
            Node::For(Loop { body, .. })
            | Node::Lanes(_, body)
            | Node::Promote(_, body)
            | Node::Fold(_, body) => {
                vec![body]
            }
            Node::If(_, then, otherwise) => vec![then, otherwise],
            Node::Instance(_) => Vec::new(),
        }
    }

    fn children_mut(&mut self) -> Vec<&mut Node> {
        match self {
            Node::Block(parts) => parts.iter_mut().collect(),
            Node::For(Loop { body, .. })
            | Node::Lanes(_, body)
            | Node::Promote(_, body)
            | Node::Fold(_, body) => {
                vec![body]
            }
            Node::If(_, then, otherwise) => vec![then, otherwise],
            Node::Instance(_) => Vec::new(),
        }
    }

    /// Returns whether `test` holds for this node or one below it.
    pub(crate) fn any<'a>(&'a self, test: &mut impl FnMut(&'a Node) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
    }

    /// Calls `visit` on this node and every one below it.
    pub(crate) fn visit<'a>(&'a self, mut visit: impl FnMut(&'a Node)) {
        self.any(&mut |node| {
            visit(node);
            false
        });
    }

    /// Returns whether this is a loop that threads share.
    pub(crate) fn is_threaded(&self) -> bool {
        matches!(self, Node::For(Loop { kind: LoopKind::Threads(_), .. }))
    }
}
