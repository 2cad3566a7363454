//! Writes a quasi-polynomial as an expression of a programming language.

use crate::algebra::quantifiers::define_all;
use crate::counting::poly::Poly;
use crate::error::{Error, Result};
use crate::int::Int;
use crate::polynomial::{PwQPolynomial, QPolynomial};
use crate::row::Row;
use crate::space::{DimKind, Space};
use crate::system::{Floor, Locals, System};

/// A language in which a formula can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// C or C++. As generated loops do, it calls `floord(a, b)` for a quotient that is rounded down.
    C,
    /// Rust, on signed integers of one type.
    Rust,
    /// Python, whose integers never overflow.
    Python,
}

struct Writer {
    language: Language,
    names: Vec<String>,
}

impl Writer {
    fn new(space: &Space, language: Language) -> Writer {
        let mut names: Vec<String> = Vec::new();
        for dim in space.dims() {
            let letter = if dim.kind() == DimKind::Param { 'p' } else { 'i' };
            let plain = |own: char| if own.is_ascii_alphanumeric() { own } else { '_' };
            let name =
                space.dim_name(dim).map(|id| id.name().chars().map(plain).collect::<String>());
            let name = name.filter(|name| name.starts_with(|first: char| !first.is_ascii_digit()));
            let mut name = name.unwrap_or_else(|| format!("{letter}{}", dim.position()));
            while names.contains(&name) {
                name.push('_');
            }
            names.push(name);
        }
        Writer { language, names }
    }

    /// The numerator of a polynomial.
    fn sum(&self, poly: &Poly, locals: &Locals) -> String {
        let mut text = String::new();
        for (monomial, coefficient) in
            poly.terms().chunk_by(|a, b| a.0.len() == b.0.len()).rev().flatten()
        {
            text += match (text.is_empty(), coefficient.is_negative()) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            let number = Some(coefficient.abs()).filter(|own| !own.is_one() || monomial.is_empty());
            let factors = monomial.iter().map(|&own| match locals.floor(own as usize) {
                Some(floor) => {
                    self.quotient(&Poly::of_row(&floor.numerator), &floor.denominator, locals)
                }
                None => self.names[own as usize].clone(),
            });
            text +=
                &number.iter().map(Int::to_string).chain(factors).collect::<Vec<_>>().join(" * ");
        }
        if text.is_empty() { "0".into() } else { text }
    }

    /// The numerator over `divisor`, rounded down, in a form that can be a factor.
    fn quotient(&self, poly: &Poly, divisor: &Int, locals: &Locals) -> String {
        if let Some(constant) = poly.constant_numerator() {
            return constant.div_floor(divisor).to_string();
        }
        let sum = self.sum(poly, locals);
        let operand = if self.names.contains(&sum) { sum.clone() } else { format!("({sum})") };
        match self.language {
            Language::C => format!("floord({sum}, {divisor})"),
            Language::Rust => format!("{operand}.div_euclid({divisor})"),
            Language::Python => format!("({operand} // {divisor})"),
        }
    }

    fn value(&self, value: &QPolynomial) -> Result<String> {
        let poly = value
            .poly()
            .ok_or_else(|| Error::invalid("infinity is no integer").during("to_code"))?;
        Ok(match poly.denominator() {
            whole if whole.is_one() => self.sum(poly, &value.locals),
            divisor => self.quotient(poly, divisor, &value.locals),
        })
    }

    fn conjunction(&self, system: &System) -> String {
        let comparisons = system.constraints().map(|(row, is_equality)| {
            let column = row.end() - 1;
            let (Floor { numerator, denominator }, mut term) =
                (Floor::solving(row, column), Row::default());
            term.set(column, denominator);
            let order = if is_equality {
                "=="
            } else if row.sign(column) > 0 {
                ">="
            } else {
                "<="
            };
            let [left, right] =
                [term, numerator].map(|own| self.sum(&Poly::of_row(&own), &system.locals));
            format!("{left} {order} {right}")
        });
        comparisons.collect::<Vec<_>>().join(if self.language == Language::Python {
            " and "
        } else {
            " && "
        })
    }
}

impl QPolynomial {
    /// An expression on integers that computes the function, [as for a piecewise one](crate::PwFormula::to_code).
    pub fn to_code(&self, language: Language) -> Result<String> {
        Writer::new(&self.domain, language).value(self)
    }
}

impl PwQPolynomial {
    /// An expression on integers that computes the function, from variables with the names of its
    /// dimensions. One without a name is `i0`, `i1` and so on, and `i'` is `i_`.
    ///
    /// Coefficients are brought to one denominator, and the division by it comes last. So the result
    /// is exact wherever the value is an integer, as a count's is, and else is rounded down. The
    /// variables need a type that holds the numerator.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if a piece is infinite.
    ///
    /// ```
    /// # use presburger::{Language, Set};
    /// let triangle: Set = "[n] -> { [i, j] : 0 <= j <= i < n }".parse()?;
    /// assert_eq!(triangle.card()?.to_code(Language::C)?, "n >= 1 ? floord(n * n + n, 2) : 0");
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn to_code(&self, language: Language) -> Result<String> {
        let (writer, mut text, mut last) =
            (Writer::new(&self.domain, language), String::new(), "0".to_owned());
        for (set, value) in &self.pieces {
            let (disjuncts, value) = (define_all(&set.piece().disjuncts)?, writer.value(value)?);
            if disjuncts.iter().any(|system| system.rows().is_empty()) {
                last = value;
                break;
            }
            let tests = disjuncts.iter().map(|system| match writer.conjunction(system) {
                test if disjuncts.len() > 1 && system.rows().len() > 1 => format!("({test})"),
                test => test,
            });
            let test = tests.collect::<Vec<_>>().join(if language == Language::Python {
                " or "
            } else {
                " || "
            });
            text += &match language {
                _ if disjuncts.is_empty() => continue,
                Language::C => format!("{test} ? {value} : "),
                Language::Rust => format!("if {test} {{ {value} }} else "),
                Language::Python => format!("{value} if {test} else "),
            };
        }
        Ok(if language == Language::Rust && !text.is_empty() {
            format!("{text}{{ {last} }}")
        } else {
            text + &last
        })
    }
}
