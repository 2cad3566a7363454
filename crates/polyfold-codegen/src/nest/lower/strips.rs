//! Strip-mining: a vector or jammed loop runs whole strips of iterations, and then the rest.

use polyfold_schedule::code::Code;
use polyfold_scop::ArrayId;
use presburger::{Error, Int};

use super::{Lowered, Lowering, Run};
use crate::nest::lanes::has_masks;
use crate::nest::{Cond, Lanes, LoopKind, Node, Poly, Var, can_vectorize};

/// How often a partial vector may be halved, and the fewest lanes that it is halved to.
const MAX_HALVINGS: u32 = 2;
const MIN_HALVED_WIDTH: u32 = 8;

/// Returns the lanes of the narrowest vector that runs the last iterations of a loop whose vectors
/// have `width` lanes, and whose body has loops of its own.
pub fn narrowest_vector(width: u32) -> u32 {
    (width >> MAX_HALVINGS).max(MIN_HALVED_WIDTH).min(width)
}

fn has_loop(code: &Code) -> bool {
    matches!(code, Code::For(_)) || code.children().into_iter().any(has_loop)
}

impl Lowering<'_> {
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
        let whole = |this: &mut Self, start: &Poly| {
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
        self.strips(count, factor, whole, |this, start, left| {
            this.plain(run, start, left, Some((factor - 1).into()))
        })
    }

    pub(super) fn vectors(
        &mut self,
        run: Run<'_>,
        count: &Poly,
        width: u32,
        private: &[ArrayId],
    ) -> Result<Option<Node>, Error> {
        let statements = self.statements_in(&run.source.body);
        let most = count
            .upper_bound()
            .and_then(|most| u32::try_from(most.to_i64()?).ok()?.checked_next_power_of_two());
        let width = most.map_or(width, |most| width.min(most));
        if width < 2
            || !statements.iter().all(|&at| can_vectorize(self.function, &self.scop.statements[at]))
        {
            return Ok(None);
        }
        let has_masks =
            statements.iter().all(|&at| has_masks(self.function, &self.scop.statements[at]));
        let size = self.size;
        let node = self.strips(
            count,
            width,
            |this, start| this.vector(run, start, width, None, private),
            |this, start, left| {
                if !has_masks {
                    return this.step_down(run, start, left, width, private, MAX_HALVINGS + 1);
                }
                this.when(Cond::less_equal(1.into(), left.clone()), |this| {
                    this.partial_vector(run, start, left, width, private, MAX_HALVINGS)
                })
            },
        )?;
        let cannot_run = &mut |node: &Node| match node {
            Node::Lanes(lanes, body) => !lanes.can_run(body, self.scop, &self.slots),
            _ => false,
        };
        if node.any(cannot_run) {
            self.size = size;
            return Ok(None);
        }
        Ok(Some(node))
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
        if halvings == 0 || half < 2 {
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
        if halvings == 0 || half < MIN_HALVED_WIDTH || !has_loop(&run.source.body) {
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
