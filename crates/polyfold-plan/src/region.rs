//! A model in normal form, and all that is known of it before the search.

use std::rc::Rc;

use polyfold_codegen::Target;
use polyfold_ir::{Function, LoopId};
use polyfold_scop::Scop;
use presburger::Error;

use crate::dependences::{self, Dependence};
use crate::nest::{Nest, Piece, StatementId};
use crate::{Settings, legality, profile};

/// One of the normal forms of a region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variant {
    /// The statements and loops as they were found.
    #[default]
    Plain,
    /// A nest that fills a table by diagonals goes through it by rows.
    Rows,
    /// Statements are split between independent updates, and between an ordered sum and its terms.
    Fission,
    /// A search for the best of many values finds that of each run of its inner loop by itself.
    Partials,
    /// A quotient or a root stays outside the loops that do not change it.
    Hoisted,
    /// A sum that LLVM has unrolled is a loop again.
    Rolled,
}

impl Variant {
    /// All of them, the plain one first.
    pub(crate) const ALL: [Variant; 6] = [
        Variant::Plain,
        Variant::Rows,
        Variant::Fission,
        Variant::Partials,
        Variant::Hoisted,
        Variant::Rolled,
    ];

    pub(crate) fn keyword(self) -> &'static str {
        match self {
            Variant::Plain => "plain",
            Variant::Rows => "rows",
            Variant::Fission => "fission",
            Variant::Partials => "partials",
            Variant::Hoisted => "hoisted",
            Variant::Rolled => "rolled",
        }
    }

    pub(crate) fn from_keyword(word: &str) -> Option<Variant> {
        Variant::ALL.into_iter().find(|it| it.keyword() == word)
    }
}

pub(crate) struct Region<'a> {
    pub(crate) function: &'a Function,
    pub(crate) scop: Scop,
    pub(crate) variant: Variant,
    pub(crate) target: Target,
    pub(crate) settings: &'a Settings,
    /// The original loops.
    pub(crate) nest: Nest,
    pub(crate) dependences: Vec<Rc<Dependence>>,
}

impl<'a> Region<'a> {
    /// `known` has the constant bounds on the trips of loops.
    pub(crate) fn new(
        function: &'a Function,
        scop: Scop,
        variant: Variant,
        known: &[(LoopId, f64)],
        settings: &'a Settings,
    ) -> Result<Region<'a>, Error> {
        let profiles = profile::profiles(function, &scop, known)?;
        let whole = |(index, profile)| {
            Rc::new(Piece::whole(StatementId(index), scop.statements[index].clone(), profile))
        };
        let pieces: Vec<_> = profiles.into_iter().enumerate().map(whole).collect();
        let dependences = dependences::dependences(&scop, &pieces)?;
        let (target, mut nest) = (Target::of(function), Nest::original(&pieces, 0));
        // This marks the loops that must run in order.
        legality::judge(&scop, &mut nest, &dependences)?;
        Ok(Region { function, scop, variant, target, settings, nest, dependences })
    }
}
