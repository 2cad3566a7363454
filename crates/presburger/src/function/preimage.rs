//! Sets and maps, seen through a function.

use super::Function;
use crate::error::Result;
use crate::relation::marker::{Form, Pairs, Points};
use crate::relation::{On, Pairing, Piece, Relation};

impl<F: Form> Relation<Points, F> {
    /// The points at which a function has a value in the set.
    ///
    /// ```
    /// # use presburger::{MultiAff, Set};
    /// let row: Set = "{ A[a] : 8 <= a < 16 }".parse()?;
    /// let stride: MultiAff = "{ S[i] -> A[4i] }".parse()?;
    /// assert!(row.preimage(&stride)?.is_equal(&"{ S[2]; S[3] }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    #[doc(alias("preimage_multi_aff", "preimage_pw_multi_aff", "preimage_union_pw_multi_aff"))]
    pub fn preimage(&self, function: &impl Function<F>) -> Result<Relation<Points, F::General>> {
        self.join(
            &function.graph()?.data,
            Pairing::new("preimage", On::Range, On::Range),
            Piece::then_back,
        )
    }
}

impl<F: Form> Relation<Pairs, F> {
    /// `a -> b` for each pair `f(a) -> b`.
    #[doc(alias("preimage_domain_multi_aff", "preimage_domain_union_pw_multi_aff"))]
    pub fn preimage_domain(
        &self,
        function: &impl Function<F>,
    ) -> Result<Relation<Pairs, F::General>> {
        function.graph()?.join(
            &self.data,
            Pairing::new("preimage_domain", On::Range, On::Domain),
            Piece::then,
        )
    }

    /// `a -> b` for each pair `a -> f(b)`.
    #[doc(alias("preimage_range_multi_aff", "preimage_range_union_pw_multi_aff"))]
    pub fn preimage_range(
        &self,
        function: &impl Function<F>,
    ) -> Result<Relation<Pairs, F::General>> {
        self.join(
            &function.graph()?.data,
            Pairing::new("preimage_range", On::Range, On::Range),
            Piece::then_back,
        )
    }

    /// The pairs `a -> b` with `f(a) = f(b)`.
    #[doc(alias = "eq_at_multi_union_pw_aff")]
    pub fn eq_at(&self, function: &impl Function<F>) -> Result<Relation<Pairs, F::General>> {
        let graph = function.graph()?;
        graph.apply_range(&graph.reverse()?)?.intersect(&Relation::new(self.data.clone()))
    }
}

macro_rules! ordered_at {
    ($($name:ident $order:ident $words:literal;)*) => {
        impl<F: Form> Relation<Pairs, F> {$(
            #[doc = concat!("The pairs `a -> b` with `f(a)` lexicographically ", $words, " `f(b)`.")]
            pub fn $name(&self, function: &impl Function<F>) -> Result<Relation<Pairs, F::General>> {
                let graph = function.graph()?;
                Relation::<Pairs, F::General>::new(self.data.clone()).intersect(&graph.$order(&graph)?)
            }
        )*}
    };
}

ordered_at! {
    lex_lt_at lex_lt "before";
    lex_le_at lex_le "before or equal to";
    lex_gt_at lex_gt "after";
    lex_ge_at lex_ge "after or equal to";
}
