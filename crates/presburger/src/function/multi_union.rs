//! The partial schedule of a band.

use super::{Function, UnionPwAff, UnionPwMultiAff, sealed};
use crate::error::{Error, Result};
use crate::relation::marker::Union;
use crate::relation::{Data, UnionMap};
use crate::space::{Id, Params, Tuple};

/// A tuple of [`UnionPwAff`]s, as the bands of schedule trees hold them:
/// `[{ S[i, j] -> [i]; T[i] -> [i] }, { S[i, j] -> [j]; T[i] -> [0] }]`.
#[derive(Clone)]
#[doc(alias = "isl_multi_union_pw_aff")]
pub struct MultiUnionPwAff {
    params: Params,
    id: Option<Id>,
    /// Each over `params`.
    members: Vec<UnionPwAff>,
}

impl MultiUnionPwAff {
    pub(crate) fn from_parts(params: &Params, id: Option<Id>, members: Vec<UnionPwAff>) -> Self {
        let params = members.iter().fold(params.clone(), |all, member| all.merged(member.params()));
        MultiUnionPwAff {
            members: members.iter().map(|member| member.aligned(&params)).collect(),
            params,
            id,
        }
    }

    /// The anonymous tuple of these functions.
    #[doc(alias = "from_union_pw_aff_list")]
    pub fn from_members(members: Vec<UnionPwAff>) -> Self {
        Self::from_parts(&Params::default(), None, members)
    }

    /// The function of each dimension of the range.
    #[doc(alias("get_union_pw_aff", "get_at"))]
    pub fn members(&self) -> &[UnionPwAff] {
        &self.members
    }

    /// The identifier of the range.
    pub fn id(&self) -> Option<&Id> {
        self.id.as_ref()
    }

    /// The parameters, in order.
    pub fn param_ids(&self) -> &[Id] {
        &self.params
    }

    /// `x -> self(inner(x))`
    pub fn pullback(&self, inner: &UnionPwMultiAff) -> Result<Self> {
        let members =
            self.members.iter().map(|member| member.pullback(inner)).collect::<Result<_>>()?;
        Ok(Self::from_parts(&self.params, self.id.clone(), members))
    }

    /// The pairs of a point and its values, where all members are defined.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) without members, as there is then no domain.
    #[doc(alias = "union_map_from_multi_union_pw_aff")]
    pub fn to_map(&self) -> Result<UnionMap> {
        let Some((first, rest)) = self.members.split_first() else {
            return Err(Error::invalid("a tuple of no functions has no domain").during("to_map"));
        };
        let product = rest.iter().try_fold(first.to_map()?, |product, member| {
            product.flat_range_product(&member.to_map()?)
        })?;
        let Some(id) = &self.id else { return Ok(product) };
        let range = Tuple::named(id, self.members.len());
        let pieces = product
            .data
            .pieces()
            .iter()
            .map(|piece| piece.relabelled(piece.space.domain.clone(), Some(range.clone())));
        Ok(UnionMap::new(Data::collect(&self.params, pieces.collect())))
    }
}

impl sealed::Sealed for MultiUnionPwAff {}

impl Function<Union> for MultiUnionPwAff {
    fn graph(&self) -> Result<UnionMap> {
        self.to_map()
    }
}
