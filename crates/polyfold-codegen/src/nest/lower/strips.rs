//! Strip-mining: a vector or jammed loop runs whole strips of iterations, and then the rest.

use polyfold_schedule::code::{Code, Execution};
use polyfold_scop::ArrayId;
use presburger::{Error, Int};

use super::private::{Sharing, Total};
use super::{Lowered, Lowering, Run};
use crate::nest::lanes::{fewest_lanes, has_masks};
use crate::nest::statement::accessed_type;
use crate::nest::{
    Cond, Folded, Lanes, LoopKind, Node, Place, Poly, Slot, Var, can_vectorize, divides_singles,
    may_raise,
};

/// How often a partial vector may be halved, and the fewest lanes that it is halved to.
const MAX_HALVINGS: u32 = 2;
const MIN_HALVED_WIDTH: u32 = 8;
/// The fewest jammed rows of a register tile whose last iterations run in pairs.
const MIN_PAIRED: u32 = 6;

/// Returns the lanes of the narrowest vector that runs the last iterations of a loop whose vectors
/// have `width` lanes, and whose body has loops of its own.
pub fn narrowest_vector(width: u32) -> u32 {
    (width >> MAX_HALVINGS).max(MIN_HALVED_WIDTH).min(width)
}

fn has_test(code: &Code) -> bool {
    matches!(code, Code::If { .. }) || code.children().into_iter().any(has_test)
}

fn has_loop(code: &Code) -> bool {
    matches!(code, Code::For(_)) || code.children().into_iter().any(has_loop)
}

/// Returns whether `code` has a vector loop with another loop inside.
fn has_vector_loop(code: &Code) -> bool {
    matches!(code, Code::For(it) if matches!(it.execution, Execution::Vector(_)) && has_loop(&it.body))
        || code.children().into_iter().any(has_vector_loop)
}

impl Lowering<'_> {
    /// Returns the width of the vectors for an independent loop that must not be left to LLVM, whose
    /// vectorizers would run the floating-point operations of `body` where a test has failed, or in
    /// half a register whose other half holds anything.
    pub(super) fn own_vectors(&self, body: &Code, count: &Poly) -> Option<u32> {
        let (function, statements) = (self.function, self.statements_in(body));
        let statements =
            || statements.iter().map(|&at| (&self.scop.statements[at], &self.speculations[at]));
        let is_exposed = statements().any(|(statement, speculation)| {
            speculation.guards_any(function, statement)
                || statement.all_instructions().any(|it| divides_singles(function, it))
                || count.as_constant().is_some() && fewest_lanes(function, statement) > 2
                || has_test(body) && statement.all_instructions().any(|it| may_raise(function, it))
        });
        let accesses = statements().flat_map(|(statement, _)| &statement.accesses);
        let widest =
            accesses.filter_map(|it| function.layout().size(accessed_type(function, it))).max()?;
        let needs_masks = has_test(body) || statements().any(|(it, _)| it.branching.is_some());
        let can_mask = statements().all(|(it, _)| has_masks(function, it, self.target));
        (is_exposed && (can_mask || !needs_masks)).then(|| 2 * self.target.lanes(widest))
    }

    /// Returns the fewest lanes that a vector of `body` may have.
    fn fewest_lanes(&self, body: &Code) -> u32 {
        let each = self.statements_in(body).into_iter();
        each.map(|at| fewest_lanes(self.function, &self.scop.statements[at])).fold(2, u32::max)
    }

    /// Cuts `count` iterations into whole strips of `width` and a rest. The rest gets its first
    /// iteration and its count, which is below `width` and may be zero or less.
    fn strips(
        &mut self,
        count: &Poly,
        width: u32,
        whole: impl FnOnce(&mut Self, &Poly) -> Lowered,
        rest: impl FnOnce(&mut Self, &Poly, &Poly) -> Lowered,
    ) -> Lowered {
        let width = Int::from(width);
        if count.upper_bound().is_some_and(|most| most <= width) {
            let is_whole = Cond::less_equal(width.into(), count.clone());
            return self.choose(
                is_whole,
                |this| whole(this, &0.into()),
                |this| rest(this, &0.into(), count),
            );
        }
        let strips = count.floor_div(&width);
        let whole = self.repeat(&strips, None, LoopKind::Sequential, |this, strip| {
            whole(this, &strip.scale(&width))
        })?;
        let done = strips.greater(0.into()).scale(&width);
        Ok(Node::block([whole, rest(self, &done, &(count - &done))?]))
    }

    pub(super) fn jam(
        &mut self,
        run: Run<'_>,
        count: &Poly,
        factor: u32,
        private: &[ArrayId],
    ) -> Lowered {
        let side_by_side = |this: &mut Self, start: &Poly, factor: u32| {
            let id = this.new_id();
            let mut copies = Vec::new();
            for number in 0..factor {
                for mut copy in run.at(&(start + &i64::from(number).into())) {
                    copy.path.push((id, number));
                    this.privatize(&mut copy, private);
                    copies.push(copy);
                }
            }
            this.code(&run.source.body, &copies)
        };
        let size = self.size;
        let rest = |this: &mut Self, start: &Poly, left: &Poly| {
            // A lone row of a register tile has too few accumulators to hide their latency.
            let each = (this.size - size) / factor as usize;
            let has_room = 2 * (this.size + 3 * each) <= this.size_limit;
            if factor < MIN_PAIRED || !has_room || !has_vector_loop(&run.source.body) {
                return this.plain(run, start, left, Some((factor - 1).into()));
            }
            let (two, most) = (Int::from(2), Some(((factor - 1) / 2).into()));
            let pairs = left.floor_div(&two);
            let paired = this.repeat(&pairs, most, LoopKind::Sequential, |this, pair| {
                side_by_side(this, &(start + &pair.scale(&two)), 2)
            })?;
            let done = pairs.greater(0.into()).scale(&two);
            Ok(Node::block([
                paired,
                this.plain(run, &(start + &done), &(left - &done), Some(Int::ONE))?,
            ]))
        };
        self.strips(count, factor, |this, start| side_by_side(this, start, factor), rest)
    }

    pub(super) fn vectors(
        &mut self,
        run: Run<'_>,
        count: &Poly,
        width: u32,
        sharing: &Sharing,
    ) -> Result<Option<Node>, Error> {
        let statements = self.statements_in(&run.source.body);
        let most = count
            .upper_bound()
            .and_then(|most| u32::try_from(most.to_i64()?).ok()?.checked_next_power_of_two());
        let width = most.map_or(width, |most| width.min(most));
        if !width.is_multiple_of(self.fewest_lanes(&run.source.body))
            || !(sharing.totals.is_empty() || width.is_power_of_two())
            || !statements.iter().all(|&at| can_vectorize(self.function, &self.scop.statements[at]))
        {
            return Ok(None);
        }
        let has_masks = statements
            .iter()
            .all(|&at| has_masks(self.function, &self.scop.statements[at], self.target));
        let (size, private) = (self.size, &sharing.private[..]);
        let whole = |this: &mut Self, start: &Poly| this.vector(run, start, width, None, private);
        let rest = |this: &mut Self, start: &Poly, left: &Poly| match has_masks {
            true => this.when(Cond::less_equal(1.into(), left.clone()), |this| {
                this.partial_vector(run, start, left, width, private, MAX_HALVINGS)
            }),
            false => this.step_down(run, start, left, width, private, MAX_HALVINGS + 1),
        };
        let node = match sharing.totals.is_empty() {
            true => self.strips(count, width, whole, rest)?,
            false => self.folded(run, count, width, sharing)?,
        };
        // Only a planner can tell whether gathers pay.
        let gathers = |lanes: &Lanes, node: &Node| {
            let Node::Instance(instance) = node else { return false };
            let mut elements = instance.places.iter().filter_map(Place::element);
            run.source.execution == Execution::Independent
                && elements.any(|element| element.is_far(lanes.var, self.function.layout()))
        };
        let cannot_run = &mut |node: &Node| match node {
            Node::Lanes(lanes, body) => {
                !lanes.can_run(body, self.scop, &self.slots)
                    || body.any(&mut |node| gathers(lanes, node))
            }
            _ => false,
        };
        if node.any(cannot_run) {
            self.size = size;
            return Ok(None);
        }
        Ok(Some(node))
    }

    /// Runs whole vectors with an accumulator in each lane, and the rest one by one.
    fn folded(&mut self, run: Run<'_>, count: &Poly, width: u32, sharing: &Sharing) -> Lowered {
        let (mut copies, mut totals) = (run.copies.to_vec(), Vec::new());
        for copy in &mut copies {
            for &Total { array, operator, .. } in &sharing.totals {
                let total = copy.scalars[array.0].expect("a total is a scalar");
                let ty = self.slots[total.0].ty.clone();
                let lanes = self.add_slot(Slot { ty, lanes: Some(width) });
                copy.scalars[array.0] = Some(lanes);
                totals.push(Folded { total, lanes, operator });
            }
        }
        // Even an update that keeps its order meets another partial result in its lane.
        self.regrouped.extend(sharing.totals.iter().flat_map(|it| &it.chain));
        let (split, lanes) = (Run { copies: &copies, ..run }, Int::from(width));
        let strips = count.floor_div(&lanes);
        let whole = self.when(Cond::less_equal(1.into(), strips.clone()), |this| {
            let each = this.repeat(&strips, None, LoopKind::Sequential, |this, strip| {
                this.vector(split, &strip.scale(&lanes), width, None, &sharing.private)
            })?;
            Ok(Node::Fold(totals, Box::new(each)))
        })?;
        let done = strips.greater(0.into()).scale(&lanes);
        Ok(Node::block([
            whole,
            self.plain(run, &done, &(count - &done), Some((width - 1).into()))?,
        ]))
    }

    /// Runs the `left` last iterations, which are fewer than `width`, without masks: in ever
    /// narrower vectors, and then one by one.
    fn step_down(
        &mut self,
        run: Run<'_>,
        start: &Poly,
        left: &Poly,
        width: u32,
        private: &[ArrayId],
        halvings: u32,
    ) -> Lowered {
        let half = width.div_ceil(2);
        if halvings == 0 || !half.is_multiple_of(self.fewest_lanes(&run.source.body)) {
            return self.plain(run, start, left, Some((width - 1).into()));
        }
        let lanes = Poly::from(i64::from(half));
        let fills = Cond::less_equal(lanes.clone(), left.clone());
        let vector =
            self.when(fills.clone(), |this| this.vector(run, start, half, None, private))?;
        let done = Poly::select(fills, lanes, 0.into());
        let rest =
            self.step_down(run, &(start + &done), &(left - &done), half, private, halvings - 1)?;
        Ok(Node::block([vector, rest]))
    }

    /// Runs the `left` last iterations in a masked vector. Where that runs loops of its own, the
    /// vector is first halved for as long as they fit.
    fn partial_vector(
        &mut self,
        run: Run<'_>,
        start: &Poly,
        left: &Poly,
        width: u32,
        private: &[ArrayId],
        halvings: u32,
    ) -> Lowered {
        let half = width / 2;
        let masked = |this: &mut Self| {
            this.vector(
                run,
                start,
                width,
                (*left != i64::from(width).into()).then(|| left.clone()),
                private,
            )
        };
        if halvings == 0
            || half < MIN_HALVED_WIDTH
            || !half.is_multiple_of(4)
            || !has_loop(&run.source.body)
        {
            return masked(self);
        }
        let fits = Cond::less_equal(left.clone(), i64::from(half).into());
        self.choose(
            fits,
            |this| this.partial_vector(run, start, left, half, private, halvings - 1),
            masked,
        )
    }

    fn vector(
        &mut self,
        run: Run<'_>,
        start: &Poly,
        width: u32,
        active: Option<Poly>,
        private: &[ArrayId],
    ) -> Lowered {
        let lanes =
            Lanes { var: Var { id: self.new_id(), last: Some((width - 1).into()) }, width, active };
        let mut copies = run.at(&(start + &lanes.var.into()));
        self.lanes = Some(width);
        copies.iter_mut().for_each(|copy| self.privatize(copy, private));
        let body = self.code(&run.source.body, &copies)?;
        self.lanes = None;
        Ok(Node::Lanes(lanes, Box::new(body)))
    }
}
