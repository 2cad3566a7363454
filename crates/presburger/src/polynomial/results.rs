//! Gives a space to the sums and the bounds that counting has found.

use super::fold::Fold;
use super::quasi::QPolynomial;
use crate::algebra::Disjuncts;
use crate::counting::extrema::Extrema;
use crate::counting::total::{Extended, Total};
use crate::error::Result;
use crate::relation::{Piece, Set};
use crate::space::Space;
use crate::system::Locals;

fn set(space: &Space, disjuncts: Disjuncts) -> Set {
    Set::from_piece(Piece { space: space.clone(), disjuncts })
}

fn formula(space: &Space, value: &Extended, table: &Locals) -> Result<QPolynomial> {
    match value {
        Extended::Finite(poly) => QPolynomial::from_table(space, poly, table),
        Extended::Infinite { is_positive } => Ok(QPolynomial::infinite(space, *is_positive)),
    }
}

impl Total {
    /// Disjoint pieces, on which the sum is not obviously zero.
    pub(crate) fn finish(self, space: &Space) -> Result<Vec<(Set, QPolynomial)>> {
        let (pieces, table) = self.into_pieces()?;
        let piece = |(domain, value)| Ok((set(space, domain), formula(space, &value, &table)?));
        pieces.into_iter().map(piece).collect()
    }
}

impl Extrema {
    /// Disjoint pieces, and whether the function takes their value everywhere.
    pub(crate) fn finish(self, space: &Space) -> Result<(Vec<(Set, Fold)>, bool)> {
        let kind = self.kind;
        let ((pieces, table), is_tight) = self.into_pieces()?;
        let piece = |(domain, values): (_, Vec<Extended>)| {
            let members = values.iter().map(|value| formula(space, value, &table));
            Ok((set(space, domain), Fold { kind, members: members.collect::<Result<_>>()? }))
        };
        Ok((pieces.into_iter().map(piece).collect::<Result<_>>()?, is_tight))
    }
}
