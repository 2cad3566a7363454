//! The analysis of one function, and its caches.
//!
//! The modules below this one hold the types of its answers. Those above it add methods to
//! [`Evolution`], one kind of question each. Questions lead to one another, as [`memo`] describes.

mod effort;
mod intern;
mod memo;

use std::borrow::Cow;
use std::rc::Rc;

use hashbrown::{HashMap, HashSet};
use polyfold_ir::{Cfg, Dominators, Function, Int, LoopId, Loops, ValueId};

use self::effort::Effort;
use self::intern::Interner;
use self::memo::{Guesses, Memo};
use crate::bounds::Bounds;
use crate::condition::{Comparison, Condition, Guards, Place};
use crate::expr::{CastKind, Expr};
use crate::flags::NoWrap;
use crate::linear::{Fact, LinearForm};
use crate::program::{Index, Program};
use crate::range::{Range, Sign};
use crate::trips::{Count, LoopCounts, Mode, Predicated};

/// The scalar evolution of one function.
///
/// Nothing is computed until it is asked for, and every answer is cached. Asking about more
/// values can reveal more no-wrap flags, and so sharpen later answers; it never falsifies one.
pub struct Evolution<'f> {
    pub(crate) program: Program<'f>,
    pub(crate) exprs: Interner,
    pub(crate) caches: Caches,
    pub(crate) guesses: Guesses,
    pub(crate) effort: Effort,
    pub(crate) fold_depth: u32,
}

#[derive(Default)]
pub(crate) struct Caches {
    pub(crate) values: Memo<ValueId, Expr>,
    pub(crate) casts: Memo<(CastKind, Expr, u32), Expr>,
    pub(crate) bounds: Memo<(Place, Expr), Bounds>,
    pub(crate) induction: Memo<Expr, NoWrap>,
    /// The steps that, summed over all iterations of a loop, stay short of a full turn.
    pub(crate) short_steps: HashSet<(LoopId, Expr)>,
    /// The ranges of recurrences that are extensions of narrower ones.
    pub(crate) learned_ranges: HashMap<Expr, Range>,
    pub(crate) iteration_limits: Memo<LoopId, Option<Int>>,
    pub(crate) scoped: Memo<(Expr, Option<LoopId>), Expr>,
    pub(crate) conditions: Memo<ValueId, Condition>,
    pub(crate) guards: Memo<Place, Rc<Guards>>,
    pub(crate) invariants: Memo<LoopId, Rc<[Comparison]>>,
    pub(crate) forms: Memo<(Place, Expr, Sign), LinearForm>,
    pub(crate) facts: Memo<Place, Rc<[Fact]>>,
    pub(crate) solved: HashMap<LoopId, Option<Predicated<Count>>>,
    /// The loops that have had a second try at their counts.
    pub(crate) recounted: HashSet<LoopId>,
    pub(crate) counts: Memo<(LoopId, Mode), Rc<LoopCounts>>,
}

impl<'f> Evolution<'f> {
    /// Starts the analysis of `function`, given its graph, dominators and loops.
    pub fn new(
        function: &'f Function,
        cfg: &'f Cfg,
        dominators: &'f Dominators,
        loops: &'f Loops,
    ) -> Self {
        let index = Cow::Owned(Index::new(function, cfg));
        Self::of_program(Program::new(function, cfg, dominators, loops, index))
    }

    /// Like [`Evolution::new`], but in constant time.
    pub fn indexed(
        function: &'f Function,
        cfg: &'f Cfg,
        dominators: &'f Dominators,
        loops: &'f Loops,
        index: &'f Index,
    ) -> Self {
        Self::of_program(Program::new(function, cfg, dominators, loops, Cow::Borrowed(index)))
    }

    fn of_program(program: Program<'f>) -> Self {
        Self {
            exprs: Interner::default(),
            caches: Caches::default(),
            guesses: Guesses::new(100_000 + 10 * program.function.value_count()),
            effort: Effort::FULL,
            fold_depth: 0,
            program,
        }
    }

    /// The function that is analysed.
    pub fn function(&self) -> &'f Function {
        self.program.function
    }

    /// The loops of the function.
    pub fn loops(&self) -> &'f Loops {
        self.program.loops
    }
}
