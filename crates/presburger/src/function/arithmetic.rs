//! Arithmetic and comparisons on piecewise functions. Each is defined where all its operands are.

use super::aff::check_divisor;
use super::piecewise::push_inhabited;
use super::{Aff, Piecewise, PwAff, Value};
use crate::algebra::Disjuncts;
use crate::error::Result;
use crate::int::Int;
use crate::relation::{Piece, Set};
use crate::space::Tuple;

impl<V: Value> Piecewise<V> {
    /// `self + other`, where both are defined.
    pub fn add(&self, other: &Self) -> Result<Self> {
        self.zip_members("add", other, Aff::add)
    }

    /// `self - other`, where both are defined.
    pub fn sub(&self, other: &Self) -> Result<Self> {
        self.zip_members("sub", other, Aff::sub)
    }

    /// `-self`
    pub fn neg(&self) -> Result<Self> {
        self.map_members(|member| Ok(member.neg()))
    }

    /// `factor * self`
    #[doc(alias = "scale_val")]
    pub fn scale(&self, factor: impl Into<Int>) -> Result<Self> {
        let factor = factor.into();
        self.map_members(|member| Ok(member.scale(&factor)))
    }

    /// `self / divisor`, exactly, for a positive divisor.
    #[doc(alias = "scale_down_val")]
    pub fn scale_down(&self, divisor: impl Into<Int>) -> Result<Self> {
        let divisor = check_divisor("scale_down", divisor)?;
        self.map_members(|member| member.scale_down(&divisor))
    }

    /// `self + constant`
    #[doc(alias = "add_constant_val")]
    pub fn add_constant(&self, constant: impl Into<Int>) -> Result<Self> {
        let constant = constant.into();
        self.map_members(|member| Ok(member.add_constant(&constant)))
    }

    /// The values rounded down.
    pub fn floor(&self) -> Result<Self> {
        self.map_members(|member| Ok(member.floor()))
    }

    /// The values rounded up.
    pub fn ceil(&self) -> Result<Self> {
        self.map_members(|member| Ok(member.ceil()))
    }

    /// `self mod modulus`, for a positive modulus. It is never negative.
    #[doc(alias = "mod_val")]
    pub fn modulo(&self, modulus: impl Into<Int>) -> Result<Self> {
        let modulus = check_divisor("modulo", modulus)?;
        self.map_members(|member| member.modulo(&modulus))
    }
}

type Test = fn(&Aff, &Aff) -> Result<Set>;

macro_rules! comparisons {
    ($($name:ident $operator:literal)*) => {$(
        #[doc = concat!("Where both are defined and `self ", $operator, " other`.")]
        pub fn $name(&self, other: &PwAff) -> Result<Set> {
            self.where_holds(stringify!($name), other, Aff::$name)
        }
    )*};
}

impl PwAff {
    /// `self * other`
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if on some piece neither is a constant.
    pub fn mul(&self, other: &PwAff) -> Result<PwAff> {
        self.zip_members("mul", other, Aff::mul)
    }

    /// `self / other`, exactly.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if on some piece `other` is zero or no constant.
    pub fn div(&self, other: &PwAff) -> Result<PwAff> {
        self.zip_members("div", other, Aff::div)
    }

    fn where_holds(&self, operation: &'static str, other: &PwAff, test: Test) -> Result<Set> {
        let mut disjuncts = Disjuncts::new();
        let space = self.overlaps(operation, other, |both, left, right| {
            disjuncts
                .extend(both.intersect(&test(left, right)?)?.piece().disjuncts.iter().cloned());
            Ok(())
        })?;
        Ok(Set::from_piece(Piece { space, disjuncts }))
    }

    comparisons!(eq_set "=" ne_set "!=" lt_set "<" le_set "<=" gt_set ">" ge_set ">=");

    /// Where the function is defined and zero.
    pub fn zero_set(&self) -> Result<Set> {
        self.eq_set(&Aff::zero(self.domain_space().clone()).into())
    }

    /// Where the function is defined and not negative.
    #[doc(alias = "nonneg_set")]
    pub fn non_negative_set(&self) -> Result<Set> {
        self.ge_set(&Aff::zero(self.domain_space().clone()).into())
    }

    /// Takes `self` where it `wins`, and `other` where it `loses`. A piece is split only if it must be.
    fn better(
        &self,
        operation: &'static str,
        other: &PwAff,
        wins: Test,
        loses: Test,
    ) -> Result<PwAff> {
        let mut pieces = Vec::new();
        let domain = self.overlaps(operation, other, |both, left, right| {
            let (won, lost) =
                (both.intersect(&wins(left, right)?)?, both.intersect(&loses(left, right)?)?);
            if lost.is_empty()? {
                pieces.push((both, left.clone()));
            } else if both.is_disjoint(&loses(right, left)?)? {
                pieces.push((both, right.clone()));
            } else {
                pieces.extend([(won, left.clone()), (lost, right.clone())]);
            }
            Ok(())
        })?;
        Ok(PwAff::from_parts(&domain, Tuple::anonymous(1), pieces))
    }

    /// The lesser value, where both are defined.
    pub fn min(&self, other: &PwAff) -> Result<PwAff> {
        self.better("min", other, Aff::le_set, Aff::gt_set)
    }

    /// The greater value, where both are defined.
    pub fn max(&self, other: &PwAff) -> Result<PwAff> {
        self.better("max", other, Aff::ge_set, Aff::lt_set)
    }

    /// The lesser value where both are defined, and either one where only that one is.
    pub fn union_min(&self, other: &PwAff) -> Result<PwAff> {
        self.or_either(other, &self.min(other)?)
    }

    /// The greater value where both are defined, and either one where only that one is.
    pub fn union_max(&self, other: &PwAff) -> Result<PwAff> {
        self.or_either(other, &self.max(other)?)
    }

    /// `self / divisor` as C and Rust round it, for a divisor that is not zero.
    #[doc(alias = "tdiv_q")]
    pub fn div_toward_zero(&self, divisor: impl Into<Int>) -> Result<PwAff> {
        let divisor = divisor.into();
        let quotient = self
            .scale(divisor.signum())?
            .scale_down(check_divisor("div_toward_zero", divisor.abs())?)?;
        let (zero, mut pieces) = (Aff::zero(self.domain_space().clone()), Vec::new());
        for (set, value) in quotient.pieces() {
            push_inhabited(&mut pieces, set.intersect(&value.ge_set(&zero)?)?, || {
                Ok(value.floor())
            })?;
            push_inhabited(
                &mut pieces,
                set.intersect(&value.lt_set(&zero)?)?,
                || Ok(value.ceil()),
            )?;
        }
        Ok(self.with(pieces))
    }

    /// `self % divisor` as in C and Rust, which has the sign of `self`.
    #[doc(alias = "tdiv_r")]
    pub fn rem_toward_zero(&self, divisor: impl Into<Int>) -> Result<PwAff> {
        let divisor = divisor.into();
        self.sub(&self.div_toward_zero(&divisor)?.scale(divisor)?)
    }
}
