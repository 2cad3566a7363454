//! Limits the parameters so that the nest's own arithmetic cannot overflow.
//!
//! Addresses and derived values are right modulo 2^64, but counts and conditions must be exact. If
//! no parameter exceeds `limit` in magnitude, the sum of the magnitudes of a polynomial's terms
//! bounds every step of its computation. The guard tests the largest limit for which all those sums
//! fit. A parameter that is read from a narrow integer needs no test.

use std::collections::BTreeSet;

use hashbrown::HashMap;
use polyfold_ir::Function;
use polyfold_scop::{Formula, Scop, Step, Test};
use presburger::{Error, Id, Int};

use super::{Atom, Cond, Node, Poly};

pub(super) fn parameter_limits(
    root: &Node,
    function: &Function,
    scop: &Scop,
) -> Result<Test, Error> {
    let widths: HashMap<_, _> = scop
        .guard
        .steps
        .iter()
        .filter_map(|step| match step {
            Step::Read { parameter, value } => Some((parameter, function.ty(*value).int_bits()?)),
            _ => None,
        })
        .collect();
    for bits in [56, 48, 40, 31] {
        let mut survey = Survey {
            bits,
            widths: &widths,
            counts: HashMap::new(),
            limited: BTreeSet::new(),
            largest: Int::ZERO,
        };
        root.visit(|node| survey.node(node));
        if survey.largest <= 1i64 << 62 {
            let limit = 1i64 << bits;
            let within = |id: Id| {
                [
                    Test::less_equal(Formula::Constant(-limit), Formula::Parameter(id.clone())),
                    Test::less_equal(Formula::Parameter(id), Formula::Constant(limit - 1)),
                ]
            };
            return Ok(Test::all(survey.limited.into_iter().flat_map(within)));
        }
    }
    Err(Error::limit("the bounds of the new loops may exceed 64 bits"))
}

struct Survey<'a> {
    bits: u32,
    widths: &'a HashMap<&'a Id, u32>,
    /// The magnitude of each variable.
    counts: HashMap<u32, Int>,
    limited: BTreeSet<Id>,
    largest: Int,
}

impl Survey<'_> {
    fn node(&mut self, node: &Node) {
        match node {
            Node::For(inner) => {
                let count = self.magnitude(&inner.count);
                self.counts.insert(inner.var.id, count);
            }
            Node::If(cond, ..) => self.cond(cond),
            Node::Instance(instance) => {
                instance.places.iter().for_each(|place| self.cond(&place.when))
            }
            Node::Lanes(lanes, _) => _ = lanes.active.as_ref().map(|active| self.magnitude(active)),
            Node::Block(_) | Node::Promote(..) | Node::Fold(..) => {}
        }
    }

    fn cond(&mut self, cond: &Cond) {
        match cond {
            Cond::LessEqual(a, b) | Cond::Equal(a, b) => {
                _ = [a, b].map(|side| self.magnitude(side))
            }
            Cond::Not(inner) => self.cond(inner),
            Cond::All(conds) | Cond::Any(conds) => conds.iter().for_each(|cond| self.cond(cond)),
        }
    }

    fn magnitude(&mut self, poly: &Poly) -> Int {
        let terms = poly.terms().map(|(atoms, k)| {
            atoms.iter().fold(k.abs(), |product, atom| product * self.atom(atom))
        });
        let sum = terms.fold(Int::ZERO, |sum, term| sum + term);
        self.largest = self.largest.clone().max(sum.clone());
        sum
    }

    fn atom(&mut self, atom: &Atom) -> Int {
        match atom {
            Atom::Parameter(id) => match self.widths.get(id) {
                Some(&width) if width <= self.bits + 1 => Int::from(1i64 << (width - 1)),
                _ => {
                    self.limited.insert(id.clone());
                    Int::from(1i64 << self.bits)
                }
            },
            Atom::Address(_) | Atom::Row(..) | Atom::Index(..) => Int::from(u64::MAX),
            Atom::Var(var) => var.last.map_or_else(|| self.counts[&var.id].clone(), Int::from),
            Atom::Floor(dividend, by) => self.magnitude(dividend).div_ceil(by),
            Atom::Quotient(a, b) | Atom::Min(a, b) | Atom::Max(a, b) => {
                self.magnitude(a).max(self.magnitude(b))
            }
            Atom::Select(cond, a, b) => {
                self.cond(cond);
                self.magnitude(a).max(self.magnitude(b))
            }
        }
    }
}
