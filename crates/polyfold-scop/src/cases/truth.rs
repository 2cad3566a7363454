//! Conditions: as sets where they are affine, and as trees where they are not.
//!
//! A comparison of polynomials that are not affine is *non-affine*. It can still be demanded of all
//! iterations, as a bounds check is, and it can start or end a loop whose step is a parameter.

use std::rc::Rc;

use presburger::{Error, Set};

use super::Preconditions;
use crate::polynomial::Polynomial;

/// The most leaves in a tree.
const MAX_LEAVES: usize = 32;

/// The most disjuncts in a leaf.
pub(crate) const MAX_DISJUNCTS: usize = 16;

/// What is asked of a polynomial.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Relation {
    NonNegative,
    Zero,
    NonZero,
}

/// A condition that holds on `holds`, and in each non-affine case whose relation is true.
#[derive(Clone, Debug)]
pub(crate) struct Leaf {
    pub(crate) holds: Set,
    pub(crate) non_affine: Vec<(Set, Polynomial, Relation)>,
    pub(crate) preconditions: Preconditions,
}

/// What is known of a condition.
#[derive(Clone, Debug)]
pub(crate) enum Truth {
    Unknown,
    Leaf(Rc<Leaf>),
    /// Both parts hold if `all` is set, and else at least one.
    Join {
        all: bool,
        parts: Rc<[Truth; 2]>,
    },
}

impl Truth {
    pub(crate) fn affine(holds: Set, preconditions: Preconditions) -> Truth {
        Truth::Leaf(Rc::new(Leaf { holds, non_affine: Vec::new(), preconditions }))
    }

    pub(crate) fn as_affine(&self) -> Option<&Leaf> {
        match self {
            Truth::Leaf(leaf) if leaf.non_affine.is_empty() => Some(leaf),
            _ => None,
        }
    }

    /// Returns the polynomials that keep it from being affine.
    pub(crate) fn non_affine(&self) -> Vec<&Polynomial> {
        match self {
            Truth::Unknown => Vec::new(),
            Truth::Leaf(leaf) => leaf.non_affine.iter().map(|(_, value, _)| value).collect(),
            Truth::Join { parts, .. } => parts.iter().flat_map(Truth::non_affine).collect(),
        }
    }

    fn leaves(&self) -> usize {
        match self {
            Truth::Join { parts, .. } => parts.iter().map(Truth::leaves).sum(),
            _ => 1,
        }
    }

    pub(crate) fn is_complete(&self) -> bool {
        match self {
            Truth::Join { parts, .. } => parts.iter().all(Truth::is_complete),
            leaf => !matches!(leaf, Truth::Unknown),
        }
    }

    pub(crate) fn join(all: bool, first: Truth, second: Truth) -> Result<Truth, Error> {
        let (Some(a), Some(b)) = (first.as_affine(), second.as_affine()) else {
            let joined = Truth::Join { all, parts: Rc::new([first, second]) };
            return Ok(if joined.leaves() > MAX_LEAVES { Truth::Unknown } else { joined });
        };
        let holds = if all { a.holds.intersect(&b.holds)? } else { a.holds.union(&b.holds)? };
        let holds = if holds.disjunct_count() > 1 { holds.coalesce()? } else { holds };
        if holds.disjunct_count() > MAX_DISJUNCTS {
            return Ok(Truth::Unknown);
        }
        let (mut preconditions, mut more) =
            (a.preconditions.clone(), b.preconditions.beyond(&a.preconditions));
        if !more.claims.is_empty() {
            // The second matters only where the first leaves the outcome open.
            let open = if all { a.holds.clone() } else { a.holds.complement()? };
            more = more.within(&open)?;
        }
        preconditions.add(&more);
        Ok(if preconditions.is_too_large() {
            Truth::Unknown
        } else {
            Truth::affine(holds, preconditions)
        })
    }
}
