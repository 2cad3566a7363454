//! Searches for the cheapest arrangement of a nest, from the outermost loop inwards.
//!
//! At each original loop, the search starts from the loop as it is and from some [`seeds`]: short lists
//! of moves. A move such as a distribution pays only through the moves that it allows, so a seed may
//! leave the nests below it *open*, and those are searched before it is priced. The best few results
//! form a beam, which is extended one move at a time for as long as that pays.

mod admission;
mod fusion;
mod record;
mod scope;
mod seeds;
mod threads;

use presburger::{Budget, Error};

use self::record::Record;
pub(crate) use self::scope::Draft;
use self::scope::Scope;
use self::seeds::Seed;
use crate::cost::{self, Estimate};
use crate::nest::Nest;
use crate::profile::Profile;
use crate::region::Region;
use crate::shape::Shape;
use crate::{Candidate, Plan, Reason, Variant};

/// How much cheaper than the original loop a candidate must look to replace it.
pub(crate) const MARGIN: f64 = 1.2;
/// The same for a loop whose body changes anyway.
const TIE: f64 = 1.01;
/// The candidates that are extended, and how often.
const BEAM_WIDTH: usize = 2;
const BEAM_ROUNDS: usize = 2;
/// The work that pricing a statement is charged, in the units of the budget.
const PRICING_WORK: u64 = 200;

/// Some neighbouring original loops or statements, and what is to replace them.
pub(crate) struct Choice {
    pub(crate) original: Nest,
    pub(crate) best: Draft,
}

impl Choice {
    pub(crate) fn is_change(&self) -> bool {
        !self.best.moves.is_empty()
    }
}

/// Returns the nest that some choices make together.
pub(crate) fn nest_of(choices: &[Choice]) -> Nest {
    Nest::sequence(choices.iter().map(|choice| choice.best.nest.clone()))
}

type Priced = (Draft, Estimate);

/// A search at one shape.
pub(crate) struct Search<'s> {
    shape: &'s Shape,
    record: Record,
}

impl<'s> Search<'s> {
    pub(crate) fn new(shape: &'s Shape) -> Search<'s> {
        Search { shape, record: Record::default() }
    }

    /// Arranges each normal form of a region, and returns the cheapest. The first is the plain one.
    pub(crate) fn best_of<'r, 'a>(
        &self,
        regions: &'r [Region<'a>],
    ) -> Result<(&'r Region<'a>, Vec<Choice>), Error> {
        let mut best: Option<(&Region<'_>, Vec<Choice>, Option<Estimate>)> = None;
        for region in regions {
            let scope = Scope::whole(region, self.shape, &self.record);
            let mut choices = self.choices(&scope, true)?;
            let estimate = cost::estimate(region, self.shape, &[], &nest_of(&choices));
            let is_better = best.as_ref().is_none_or(|(_, _, least)| {
                let is_cheaper =
                    estimate.zip(*least).is_some_and(|(own, least)| own.beats(least, MARGIN));
                choices.iter().any(Choice::is_change) && (is_cheaper || region.settings.force)
            });
            if is_better {
                if region.settings.parallel {
                    choices
                        .iter_mut()
                        .try_for_each(|choice| threads::share(&scope, &mut choice.best))?;
                }
                best = Some((region, choices, estimate));
            }
        }
        best.map(|(region, choices, _)| (region, choices))
            .ok_or_else(|| crate::invalid("a region has no form"))
    }

    /// Returns why it has changed nothing.
    pub(crate) fn reason(&self, region: &Region<'_>) -> Result<Reason, Error> {
        let pieces = region.nest.pieces();
        if pieces.iter().all(|piece| piece.depth() < 2) {
            return Ok(Reason::Flat);
        }
        self.record.probe(&Scope::whole(region, self.shape, &self.record))?;
        Ok(match self.record.reason()? {
            Reason::Ordered(_) if pieces.iter().all(|it| is_short(&it.profile, 1)) => {
                Reason::Unrolled
            }
            reason => reason,
        })
    }

    /// Returns the candidates for each outermost loop.
    pub(crate) fn survey(&self, region: &Region<'_>) -> Result<Vec<Candidate>, Error> {
        let mut found = Vec::new();
        for scope in Scope::whole(region, self.shape, &self.record)
            .members()?
            .iter()
            .filter(|it| it.nest.has_loop())
        {
            let Some((_, original)) = self.price(scope, scope.draft())? else { continue };
            let kept = self.price(scope, self.descend(scope, scope.draft(), 1)?)?;
            let changed = kept
                .into_iter()
                .filter(|(it, _)| !it.moves.is_empty() || region.variant != Variant::Plain);
            found.extend(changed.chain(self.candidates(scope)?).map(|(draft, estimate)| {
                Candidate {
                    plan: Plan { variant: region.variant, moves: draft.moves },
                    relative_cost: estimate.cycles() / original.cycles(),
                }
            }));
        }
        Ok(found)
    }

    /// Arranges each member of a scope's sequence, and if it `may_fuse`, joins neighbours where that pays.
    fn choices(&self, scope: &Scope<'_>, may_fuse: bool) -> Result<Vec<Choice>, Error> {
        let mut choices: Vec<Choice> = Vec::new();
        for member in scope.members()? {
            let best = if member.nest.has_loop() { self.best(&member)? } else { member.draft() };
            let mut choice = Choice { original: member.nest, best };
            if let Some(last) = choices.last().filter(|_| may_fuse)
                && let Some(best) = self.best_fusion(scope, &last.best, &choice.best)?
            {
                choice = Choice {
                    original: Nest::sequence([last.original.clone(), choice.original]),
                    best,
                };
                choices.pop();
            }
            choices.push(choice);
        }
        Ok(choices)
    }

    /// Returns `draft` with the best arrangement of what lies inside its first few loops.
    fn descend(&self, scope: &Scope<'_>, mut draft: Draft, levels: usize) -> Result<Draft, Error> {
        let loops = draft.nest.band().0[..levels].to_vec();
        let body = loops.iter().fold(&draft.nest, |nest, _| &nest.children()[0]);
        let mut inside = scope.inside(&loops, body)?;
        inside.record.take_if(|_| !draft.moves.is_empty());
        let choices = self.choices(&inside, draft.moves.is_empty())?;
        let (nests, moves): (Vec<_>, Vec<_>) =
            choices.into_iter().map(|it| (it.best.nest, it.best.moves)).unzip();
        draft.nest =
            loops.into_iter().rfold(Nest::sequence(nests), |body, each| body.inside(each.clone()));
        draft.moves.extend(moves.into_iter().flatten());
        Ok(draft)
    }

    /// Returns the best arrangement of a scope whose nest is a loop.
    fn best(&self, scope: &Scope<'_>) -> Result<Draft, Error> {
        let kept = self.descend(scope, scope.draft(), 1)?;
        let is_forced =
            kept.moves.is_empty() && scope.region.settings.force && scope.outer.is_empty();
        if kept.moves.is_empty() && !is_forced && is_unrolled(scope) {
            return Ok(kept);
        }
        let Some(incumbent) = cost::estimate(scope.region, self.shape, &scope.outer, &kept.nest)
        else {
            return Ok(kept);
        };
        let margin = if kept.moves.is_empty() { MARGIN } else { TIE };
        let mut candidates = self.candidates(scope)?;
        let mut beam = candidates.clone();
        beam.push((kept.clone(), incumbent));
        for _ in 0..BEAM_ROUNDS {
            beam.sort_by(|a, b| a.1.cycles().total_cmp(&b.1.cycles()));
            let mut next = Vec::new();
            for (draft, estimate) in beam.iter().take(BEAM_WIDTH) {
                for each in seeds::refinements(scope, draft, *estimate) {
                    let Some(extended) = scope.extend(draft, vec![each])? else { continue };
                    next.extend(
                        self.price(scope, extended)?
                            .filter(|(_, own)| own.beats(*estimate, MARGIN)),
                    );
                }
            }
            candidates.extend(next.iter().cloned());
            beam = next;
        }
        for (draft, estimate) in &candidates {
            let relative_cost = estimate.cycles() / incumbent.cycles();
            scope.record.inspect(|record| record.weigh(&draft.moves, relative_cost));
        }
        candidates.retain(|(_, estimate)| is_forced || estimate.beats(incumbent, margin));
        Ok(cheapest(candidates).unwrap_or(kept))
    }

    /// Returns what the seeds of a scope lead to, where that is legal.
    fn candidates(&self, scope: &Scope<'_>) -> Result<Vec<Priced>, Error> {
        let mut candidates = Vec::new();
        for Seed { moves, open } in seeds::all(scope)? {
            let Some(mut draft) = scope.extend(&scope.draft(), moves)? else { continue };
            if let Some(levels) = open {
                // The search inside counts on its temporaries having room.
                if crate::storage::buffers(scope.region, &scope.outer, &draft.nest).is_none() {
                    continue;
                }
                draft = self.descend(scope, draft, levels)?;
            }
            candidates.extend(self.price(scope, draft)?);
        }
        Ok(candidates)
    }

    /// Returns a legal draft with its cycles, unless code generation should not be given it.
    fn price(&self, scope: &Scope<'_>, draft: Draft) -> Result<Option<Priced>, Error> {
        Budget::charge(PRICING_WORK * draft.nest.pieces().len() as u64)?;
        let estimate = admission::admits(scope, &draft.nest)
            .then(|| cost::estimate(scope.region, self.shape, &scope.outer, &draft.nest));
        Ok(estimate.flatten().map(|estimate| (draft, estimate)))
    }

    fn best_fusion(
        &self,
        scope: &Scope<'_>,
        first: &Draft,
        second: &Draft,
    ) -> Result<Option<Draft>, Error> {
        let nest = Nest::sequence([first.nest.clone(), second.nest.clone()]);
        let apart = Draft { nest, moves: [&first.moves[..], &second.moves].concat() };
        let mut candidates = Vec::new();
        for fused in fusion::fusions(scope, &apart, [&first.nest, &second.nest])? {
            candidates.extend(self.price(scope, fused)?);
        }
        let is_forced = scope.region.settings.force && scope.outer.is_empty();
        if !candidates.is_empty() {
            let apart = cost::estimate(scope.region, self.shape, &scope.outer, &apart.nest);
            let margin = if is_forced { 1.0 / MARGIN } else { MARGIN };
            candidates.retain(|(_, own)| apart.is_some_and(|apart| own.beats(apart, margin)));
        }
        Ok(cheapest(candidates))
    }
}

/// Returns the first of the cheapest.
fn cheapest(candidates: Vec<Priced>) -> Option<Draft> {
    candidates
        .into_iter()
        .min_by(|a, b| a.1.cycles().total_cmp(&b.1.cycles()))
        .map(|(draft, _)| draft)
}

/// Tells whether a loop has others inside it, and LLVM will unroll them all. What it then makes of
/// the loop is more than the cost model can foresee.
fn is_unrolled(scope: &Scope<'_>) -> bool {
    let inner = scope.band().start + 1;
    scope.region.variant != Variant::Rolled
        && scope.depth() > inner
        && scope.profiles().all(|profile| is_short(profile, inner))
}

/// Tells whether the loops of a statement from `depth` inwards are constant, and few iterations in all.
fn is_short(profile: &Profile, depth: usize) -> bool {
    (depth..profile.extents.len()).all(|counter| profile.is_constant(counter))
        && profile.extents.iter().skip(depth).product::<f64>() <= cost::MAX_UNROLLED
}
