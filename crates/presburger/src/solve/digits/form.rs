//! Sparse affine forms. Digits are made and replaced by the hundred, and a form holds few of them.

use crate::budget::spend;
use crate::int::Int;
use crate::row::Row;

/// The number of a variable.
pub(super) type VarId = usize;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct SparseRow {
    /// In rising order of variables, and without zeros.
    terms: Vec<(VarId, Int)>,
    pub(super) constant: Int,
}

impl SparseRow {
    pub(super) fn constant(constant: Int) -> SparseRow {
        SparseRow { terms: Vec::new(), constant }
    }

    pub(super) fn term(var: VarId, factor: Int) -> SparseRow {
        SparseRow::default().with(var, factor)
    }

    pub(super) fn unit(var: VarId) -> SparseRow {
        SparseRow::term(var, Int::ONE)
    }

    /// The form of a row, with a variable for each column.
    pub(super) fn of(row: &Row) -> SparseRow {
        SparseRow { terms: row.terms().collect(), constant: row.constant.clone() }
    }

    pub(super) fn terms(&self) -> &[(VarId, Int)] {
        &self.terms
    }

    pub(super) fn vars(&self) -> impl Iterator<Item = VarId> + '_ {
        self.terms.iter().map(|&(var, _)| var)
    }

    pub(super) fn is_constant(&self) -> bool {
        self.terms.is_empty()
    }

    #[inline]
    fn position(&self, var: VarId) -> Result<usize, usize> {
        self.terms.binary_search_by_key(&var, |&(own, _)| own)
    }

    #[inline]
    pub(super) fn get(&self, var: VarId) -> Option<&Int> {
        self.position(var).ok().map(|index| &self.terms[index].1)
    }

    #[inline]
    pub(super) fn involves(&self, var: VarId) -> bool {
        self.position(var).is_ok()
    }

    /// Removes the term of `var`, and returns its coefficient.
    #[inline]
    pub(super) fn take(&mut self, var: VarId) -> Option<Int> {
        self.position(var).ok().map(|index| self.terms.remove(index).1)
    }

    /// The form with `factor` as the coefficient of `var`.
    pub(super) fn with(mut self, var: VarId, factor: Int) -> SparseRow {
        self.take(var);
        if let Some(index) = self.position(var).err().filter(|_| !factor.is_zero()) {
            self.terms.insert(index, (var, factor));
        }
        self
    }

    /// Raises the number of each variable.
    pub(super) fn renumber(&mut self, by: usize) {
        self.terms.iter_mut().for_each(|(var, _)| *var += by);
    }

    pub(super) fn shifted(mut self, amount: &Int) -> SparseRow {
        self.constant += amount;
        self
    }

    /// Replaces each coefficient by what `change` makes of it.
    pub(super) fn rewrite(&mut self, mut change: impl FnMut(VarId, &Int) -> Int) {
        spend(1 + self.terms.len() / 4);
        self.terms.retain_mut(|(var, factor)| {
            *factor = change(*var, factor);
            !factor.is_zero()
        });
    }

    pub(super) fn scale(&mut self, by: &Int) {
        if !by.is_one() {
            self.rewrite(|_, factor| factor * by);
            self.constant *= by;
        }
    }

    pub(super) fn negated(&self) -> SparseRow {
        let mut negated = self.clone();
        negated.scale(&Int::MINUS_ONE);
        negated
    }

    /// `self ← self + times·other`.
    pub(super) fn add_multiple(&mut self, times: &Int, other: &SparseRow) {
        spend(2 + (self.terms.len() + other.terms.len()) / 4);
        self.constant += times * &other.constant;
        let mut sum = Vec::with_capacity(self.terms.len() + other.terms.len());
        let mut own = std::mem::take(&mut self.terms).into_iter().peekable();
        for (var, factor) in &other.terms {
            sum.extend(std::iter::from_fn(|| own.next_if(|(earlier, _)| earlier < var)));
            let before = own.next_if(|(same, _)| same == var).map_or(Int::ZERO, |term| term.1);
            sum.extend(Some((*var, before + times * factor)).filter(|term| !term.1.is_zero()));
        }
        sum.extend(own);
        self.terms = sum;
    }

    /// Replaces `var` by `value`, which may involve it. Returns whether it occurred.
    #[inline]
    pub(super) fn substitute(&mut self, var: VarId, value: &SparseRow) -> bool {
        self.take(var).map(|factor| self.add_multiple(&factor, value)).is_some()
    }

    /// Cancels `var` with a multiple of `pivot`, after scaling `self` by the least positive factor
    /// that allows it. Returns that factor and the multiple.
    pub(super) fn eliminate(&mut self, var: VarId, pivot: &SparseRow) -> (Int, Int) {
        let (Some(own), Some(theirs)) = (self.get(var), pivot.get(var)) else {
            return (Int::ONE, Int::ZERO);
        };
        let common = own.gcd(theirs) * i64::from(theirs.signum());
        let (scale, times) = (theirs.div_floor(&common), -own.div_floor(&common));
        self.scale(&scale);
        self.add_multiple(&times, pivot);
        (scale, times)
    }

    /// The value that `self = 0` gives to a variable whose coefficient is 1 or -1.
    pub(super) fn solved_for(mut self, var: VarId) -> SparseRow {
        let factor = self.take(var).unwrap_or_default();
        debug_assert!(factor.abs().is_one());
        self.scale(&-factor);
        self
    }

    /// The greatest common divisor of `start` and the coefficients.
    pub(super) fn gcd_with(&self, start: &Int) -> Int {
        let mut gcd = start.abs();
        for (_, factor) in &self.terms {
            if gcd.is_one() {
                break;
            }
            gcd = gcd.gcd(factor);
        }
        gcd
    }

    /// For each term, the greatest common divisor of `start` and the other coefficients.
    pub(super) fn gcds_without_each(&self, start: &Int) -> Vec<Int> {
        spend(1 + self.terms.len());
        let mut running = start.clone();
        let mut gcds: Vec<Int> = (self.terms.iter())
            .map(|(_, factor)| {
                let next = running.gcd(factor);
                std::mem::replace(&mut running, next)
            })
            .collect();
        running = Int::ZERO;
        for (gcd, (_, factor)) in gcds.iter_mut().zip(&self.terms).rev() {
            *gcd = gcd.gcd(&running);
            running = running.gcd(factor);
        }
        gcds
    }

    /// Divides by a positive common divisor of the coefficients, rounding the constant down.
    pub(super) fn divide(&mut self, divisor: &Int) {
        if *divisor > 1 {
            self.rewrite(|_, factor| factor.div_floor(divisor));
            self.constant = self.constant.div_floor(divisor);
        }
    }

    /// Makes the coefficients of `self >= 0` coprime, keeping its integer points.
    pub(super) fn tighten(&mut self) {
        self.divide(&self.gcd_with(&Int::ZERO));
    }

    /// Moves each entry into `(-modulus/2, modulus/2]`.
    pub(super) fn reduce(&mut self, modulus: &Int) {
        self.rewrite(|_, factor| least_residue(factor, modulus));
        self.constant = least_residue(&self.constant, modulus);
    }
}

/// The number in `(-modulus/2, modulus/2]` that is congruent to `value`.
pub(super) fn least_residue(value: &Int, modulus: &Int) -> Int {
    let residue = value.mod_floor(modulus);
    if &residue + &residue > *modulus { residue - modulus } else { residue }
}

/// A quotient that is an integer wherever the congruences hold.
#[derive(Clone, Debug)]
pub(super) struct Ratio {
    pub(super) numerator: SparseRow,
    /// Positive.
    pub(super) denominator: Int,
}

impl Ratio {
    pub(super) fn whole(numerator: SparseRow) -> Ratio {
        Ratio { numerator, denominator: Int::ONE }
    }

    pub(super) fn cancel(&mut self) {
        let common = self.numerator.gcd_with(&self.denominator.gcd(&self.numerator.constant));
        self.numerator.divide(&common);
        self.denominator = self.denominator.div_floor(&common);
    }

    pub(super) fn substitute(&mut self, var: VarId, value: &SparseRow) {
        if self.numerator.substitute(var, value) && !self.denominator.is_one() {
            self.cancel();
        }
    }

    /// Removes `var` by an equation that has it.
    pub(super) fn eliminate(&mut self, var: VarId, equation: &SparseRow) {
        if self.numerator.involves(var) {
            self.denominator *= self.numerator.eliminate(var, equation).0;
            self.cancel();
        }
    }

    /// `self ← self + times·other`.
    pub(super) fn add_multiple(&mut self, times: &Int, other: &Ratio) {
        self.numerator.scale(&other.denominator);
        self.numerator.add_multiple(&(times * &self.denominator), &other.numerator);
        self.denominator *= &other.denominator;
        self.cancel();
    }
}
