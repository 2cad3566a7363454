//! The partial schedule of a band.

use super::{Function, UnionPwAff, UnionPwMultiAff, sealed};
use crate::error::{Error, Result};
use crate::relation::marker::Union;
use crate::relation::{Data, UnionMap, UnionSet};
use crate::space::{Id, Params, Tuple};

/// A tuple of [`UnionPwAff`]s, as the bands of schedule trees hold them:
/// `[{ S[i, j] -> [i]; T[i] -> [i] }, { S[i, j] -> [j]; T[i] -> [0] }]`.
#[derive(Clone)]
#[doc(alias = "isl_multi_union_pw_aff")]
pub struct MultiUnionPwAff {
    params: Params,
    range: Tuple,
    /// Each over `params`.
    members: Vec<UnionPwAff>,
    /// Only without members, which otherwise carry the domain. Over `params`.
    domain: Option<UnionSet>,
}

impl MultiUnionPwAff {
    pub(crate) fn from_parts(
        params: &Params,
        range: Tuple,
        members: Vec<UnionPwAff>,
        domain: Option<UnionSet>,
    ) -> Self {
        let all = members
            .iter()
            .map(UnionPwAff::params)
            .chain(domain.iter().map(|domain| domain.data.params()));
        let params = all.fold(params.clone(), |all, own| all.merged(own));
        let members: Vec<_> = members.iter().map(|member| member.aligned(&params)).collect();
        let domain =
            domain.filter(|_| members.is_empty()).map(|domain| domain.align_params(&params));
        MultiUnionPwAff { params, range, members, domain }
    }

    fn with(
        &self,
        change: impl Fn(&UnionPwAff) -> Result<UnionPwAff>,
        domain: Option<UnionSet>,
    ) -> Result<Self> {
        Ok(Self::from_parts(
            &self.params,
            self.range.clone(),
            self.members.iter().map(change).collect::<Result<_>>()?,
            domain,
        ))
    }

    pub(crate) fn explicit_domain(&self) -> Option<&UnionSet> {
        self.domain.as_ref()
    }

    /// The anonymous tuple of these functions.
    #[doc(alias = "from_union_pw_aff_list")]
    pub fn from_members(members: Vec<UnionPwAff>) -> Self {
        Self::from_parts(&Params::default(), Tuple::anonymous(members.len()), members, None)
    }

    /// The function of each dimension of the range.
    #[doc(alias("get_union_pw_aff", "get_at"))]
    pub fn members(&self) -> &[UnionPwAff] {
        &self.members
    }

    /// The tuple of the values.
    pub fn range_tuple(&self) -> &Tuple {
        &self.range
    }

    /// The parameters, in order.
    pub fn param_ids(&self) -> &[Id] {
        &self.params
    }

    /// The function within a set. One without members keeps the set as its domain.
    pub fn intersect_domain(&self, set: &UnionSet) -> Result<Self> {
        let domain =
            self.domain.as_ref().map_or_else(|| Ok(set.clone()), |domain| domain.intersect(set))?;
        self.with(|member| member.intersect_domain(set), Some(domain))
    }

    /// `x -> self(inner(x))`
    pub fn pullback(&self, inner: &UnionPwMultiAff) -> Result<Self> {
        self.with(
            |member| member.pullback(inner),
            self.domain.as_ref().map(|domain| domain.preimage(inner)).transpose()?,
        )
    }

    /// The pairs of a point and its values, where all members are defined.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if it is not known which points those are: there is
    /// neither a member nor a domain, or a member is a function of the parameters alone.
    #[doc(alias = "union_map_from_multi_union_pw_aff")]
    pub fn to_map(&self) -> Result<UnionMap> {
        let has_tuples = self
            .members
            .iter()
            .flat_map(UnionPwAff::iter)
            .all(|part| !part.domain_space().is_params());
        let start = match (&self.domain, self.members.first()) {
            (Some(domain), _) => UnionMap::from_domain(domain)?,
            (None, Some(first)) if has_tuples => first.to_map()?,
            _ => {
                return Err(
                    Error::invalid("the function has no domain with a tuple").during("to_map")
                );
            }
        };
        let product = self
            .members
            .iter()
            .skip(1)
            .try_fold(start, |product, member| product.flat_range_product(&member.to_map()?))?;
        let pieces =
            product.data.pieces().iter().map(|piece| {
                piece.relabelled(piece.space.domain.clone(), Some(self.range.clone()))
            });
        Ok(UnionMap::new(Data::collect(&self.params, pieces.collect())))
    }
}

impl sealed::Sealed for MultiUnionPwAff {}

impl Function<Union> for MultiUnionPwAff {
    fn graph(&self) -> Result<UnionMap> {
        self.to_map()
    }
}
