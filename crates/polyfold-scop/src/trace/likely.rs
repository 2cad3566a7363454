//! Finds the parameters that are likely to equal something which makes the region affine.
//!
//! A window is padded by the test `y·stride + dy - pad >= 0`, which is affine once `stride` is 1 or 2.
//! OpenMP's `collapse` makes `c / n * n2 + c % n` of `i * n + j`, where `n2` is `n` loaded again after a
//! call. That is `c` once the two are equal. The guard tests such guesses.

use polyfold_ir::{BinaryOp, Op, ValueId};

use super::Tracer;
use crate::Assumption;
use crate::attempt::{Attempt, Expectation, Slide, Version};
use crate::cases::{Cases, Truth};
use crate::polynomial::Polynomial;
use crate::symbols::Source;

/// The guesses that a trace has come across.
#[derive(Debug, Default)]
pub(super) struct Hunches {
    /// The parameters that keep a branch from being affine.
    slides: Vec<Polynomial>,
    reloads: Vec<Expectation>,
}

impl Tracer<'_, '_> {
    /// Notes the strides in a condition that has no affine form.
    pub(super) fn suspect_slides(&mut self, truth: &Truth) {
        for value in truth.non_affine().into_iter().filter(|value| value.is_closed()) {
            let strides = value.strides();
            let mut unknown = strides.values().filter(|stride| stride.degree() > 0);
            if let (Some(stride), None) = (unknown.next(), unknown.next())
                && let Some(Source::Value(source)) = self.symbols.source(&stride.primitive())
                && self.is_a_factor(source)
            {
                self.memo.hunches.slides.push(stride.primitive());
            }
        }
    }

    /// Returns whether the region multiplies by a value. It only adds the step of a loop.
    fn is_a_factor(&self, value: ValueId) -> bool {
        self.analyses.uses.users(value).iter().any(|&user| match self.function.op(user) {
            Some(Op::Cast { .. }) => self.is_a_factor(user),
            Some(Op::Binary { op: BinaryOp::Mul, .. }) => self.outline.defines(user),
            _ => false,
        })
    }

    /// Notes a factor of a quotient that is loaded from where the divisor was.
    pub(super) fn suspect_reload(&mut self, quotient: &Cases, factor: &Cases) {
        let address = |parameter: &Polynomial| match self.symbols.source(parameter)? {
            Source::Value(value) => match *self.function.op(value)? {
                Op::Load { ptr, .. } => Some(ptr),
                _ => None,
            },
            _ => None,
        };
        if let (Some(quotient), Some(factor)) = (quotient.single(), factor.single())
            && let [atom] = &quotient.value.leaves()[..]
            && let Some(divisor) = self.symbols.divisor(atom).filter(|it| *it != factor.value)
            && address(&divisor).is_some_and(|ptr| address(&factor.value) == Some(ptr))
        {
            let (parameter, assumption) = (factor.value.clone(), Assumption::Unchanged);
            self.memo.hunches.reloads.push(Expectation { parameter, value: divisor, assumption });
        }
    }

    /// Asks for another attempt if there are new guesses.
    pub(crate) fn follow_hunches(&self) -> Attempt<()> {
        let (Hunches { slides, reloads }, version) = (&self.memo.hunches, self.retry.version);
        self.retry.expect(reloads.clone(), Vec::new())?;
        let value = Polynomial::constant(match version.slide {
            Slide::One => 1,
            Slide::Two => 2,
            Slide::Any => return Ok(()),
        });
        // A stride that is also the length of a loop is more likely the size of a block.
        let lasts = || self.control.trips.values().flat_map(|trips| &trips.last);
        let slides = slides.iter().filter(|it| !lasts().any(|(_, last)| last.plus(1) == **it));
        let equal = slides.map(|parameter| Expectation {
            parameter: parameter.clone(),
            value: value.clone(),
            assumption: Assumption::Slides,
        });
        let others = [Slide::Two, Slide::Any].map(|slide| Version { slide, ..version });
        self.retry.expect(equal.collect(), others.into())
    }
}
