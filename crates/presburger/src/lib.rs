//! Exact integer sets, relations and quasi-affine functions, in pure Rust and in [isl]'s notation.
//!
//! [isl]: https://libisl.sourceforge.io
//!
//! # Tutorial
//!
//! A [`Set`] holds the integer points that satisfy affine constraints. Those may involve *parameters*,
//! which are unknown but fixed, and every answer holds for all their values. A [`Map`] relates points
//! to points. Both are plain values: there is no context, a clone is cheap, and all types are
//! `Send + Sync`.
//!
//! ```
//! use presburger::{Map, Set};
//!
//! // for (i = 0; i < n; i++) for (j = 0; j <= i; j++) S: use(A[i + j]);
//! let iterations: Set = "[n] -> { S[i, j] : 0 <= j <= i < n }".parse()?;
//! let access: Map = "{ S[i, j] -> A[i + j] }".parse()?;
//!
//! let touched = iterations.apply(&access)?;
//! assert!(touched.is_equal(&"[n] -> { A[a] : 0 <= a <= 2n - 2 }".parse()?)?);
//! assert_eq!(touched.fix("n", 10)?.count()?, 19);
//!
//! // Which iteration is the last to use each element? The answer is a function.
//! let last = access.intersect_domain(&iterations)?.reverse()?.lexmax_function()?;
//! let at = presburger::Point::new(last.domain_space().clone(), [10, 13])?;
//! assert_eq!(last.coordinate(1)?.eval(&at)?.unwrap().to_string(), "4");
//! # Ok::<(), presburger::Error>(())
//! ```
//!
//! A program with several statements and arrays needs points in several *spaces*, which
//! [`UnionSet`] and [`UnionMap`] hold. They have the same methods, as all are names of one type:
//! **[`Relation`] lists the operations.** Sets can be built from [expressions](Expr) as well as from
//! text, and taken apart into [disjuncts](Relation::disjuncts) and [constraints](Relation::constraints).
//!
//! ```
//! use presburger::{Budget, Set, Space, Tuple, vars};
//!
//! let [i, n] = vars(["i", "n"]);
//! let line = Set::universe(Space::set(Tuple::from_names(["i"])))?;
//! let odd = line.constrain(i.ge(0) & i.lt(n) & (i % 2).equals(1))?;
//! assert_eq!(odd.to_string(), "[n] -> { [i] : i mod 2 = 1 and 0 <= i < n }");
//!
//! // Some questions are exponentially hard. A budget bounds the work, alike on every machine.
//! let greatest = Budget::new(100_000).run(|| odd.dim_max("i"))?;
//! assert_eq!(greatest.pieces().len(), 1);
//! # Ok::<(), presburger::Error>(())
//! ```
//!
//! Functions come in these forms. In the first two rows, as among sets and maps, a value is accepted
//! wherever a type on its right is wanted.
//!
//! | | everywhere | in pieces | on several spaces |
//! | --- | --- | --- | --- |
//! | one value | [`Aff`] | [`PwAff`] | [`UnionPwAff`] |
//! | a tuple of values | [`MultiAff`] | [`PwMultiAff`] | [`UnionPwMultiAff`] |
//! | a tuple of functions | | [`MultiPwAff`] | [`MultiUnionPwAff`] |
//!
//! ## Counting
//!
//! [`card`](Relation::card) counts the points of a set, or each point's images under a map. The answer
//! is a [`PwQPolynomial`]: on each of some pieces, a polynomial in the parameters and in floors of them.
//! Such a function can be [summed](PwFormula::sum), [bounded](PwFormula::upper_bound), evaluated, and
//! [written as code](PwFormula::to_code).
//!
//! ```
//! use presburger::{Language, Map, Point};
//!
//! // Row i of a triangular matrix, in cache lines of 8 elements.
//! let lines: Map = "[n] -> { Row[i] -> Line[l] : exists j : 0 <= j <= i < n and l = j // 8 }".parse()?;
//! let per_row = lines.card()?;
//! assert_eq!(per_row.to_string(), "[n] -> { Row[i] -> 1 + floor(i/8) : 0 <= i < n }");
//!
//! let traffic = per_row.sum()?;
//! let at = Point::new(traffic.domain_space().clone(), [1_000_000])?;
//! assert_eq!(traffic.eval(&at)?, 62_500_500_000);
//! assert!(traffic.to_code(Language::C)?.starts_with("n >= 1 ? "));
//!
//! // No row needs more than this, and some row needs just that.
//! let most = per_row.upper_bound()?;
//! assert_eq!(most.value().to_string(), "[n] -> { max(floor((n + 7)/8)) : n > 0 }");
//! assert!(most.is_tight());
//! # Ok::<(), presburger::Error>(())
//! ```
//!
//! Counts also model a cache. A map from each access to the lines used since the last access to
//! its own has the *stack distance* as its `card`. The accesses at which that exceeds the capacity form
//! a set, and the `card` of that set is the number of misses. `examples/cache.rs` does this for a tiled
//! matrix product, and checks the formula against a simulated cache.
//!
//! Which instances depend on which, through any number of steps, is a
//! [`transitive_closure`](Relation::transitive_closure). Not every closure is affine, so the
//! [result](Closure) says whether it is exact. A [`Polyhedron`] has rational points, vertices, and the
//! duals of Farkas' lemma.
//!
//! The `examples` folder also has a dependence test, a check of a tensor layout and
//! the footprint of a tile.
//!
//! # What is promised
//!
//! - Numbers have any size, and nothing wraps or rounds.
//! - A method with a plain name is exact. Those that are not say so: `is_obviously_*`, the hulls,
//!   `remove_divs`.
//! - A result has the right points, but its form may change between versions. Compare with
//!   [`is_equal`](Relation::is_equal): there is no `==`, and [`Relation`] says why. Printed text reads back as equal in every later version.
//! - Results depend on neither the machine nor the number of threads.
//! - Work is unlimited unless a [`Budget`] is in scope.
//!
//! # Notation
//!
//! | | |
//! | --- | --- |
//! | frame | `[n, m] -> { S[i, j] -> A[k] : condition; ... }`, or `[n] -> { : n > 0 }` for parameters alone |
//! | tuples | `S[i, j]` or `S[i][j]`, `[]`, pairs `[S[i] -> A[a]]`, values `[i, 2i + 1]`, ranges `[i = 0:9, 5:, *]`, members in pieces `[i, (i : i > 0; -i : i < 0)]` |
//! | expressions | `+ - *`, `2i`, `2^10`, `i/2`, `floor(i/2)`, `ceil`, `i // 2`, `i mod 2`, `%`, `min`, `max`, `c ? a : b` |
//! | comparisons | `< <= = != >= >`, chains `0 <= i, j < n`, lexicographic `<< <<= >>= >>` |
//! | conditions | `and`, `or`, `not`, `implies`, `&& \|\| !`, `true`, `false`, `exists a, b = floor(i/2) : ...` |
//! | functions | `{ [i] -> [(2i)] : i > 0; ... }`, and `[{ S[i] -> [(i)] }, ...]` for a [`MultiUnionPwAff`] |
//! | quasi-polynomials | `{ [i] -> 1/2 * i^2 + n * floor(i/4) : i > 0; ... }`, `{ infty }`, and `max(p, q)` or `min(p, q)` for a [`PwFold`] |
//! | rational polyhedra | `{ rat: [x] : 0 <= 2x <= 1 }` |
//!
//! `#` starts a comment. **Text means what it means in isl**, also where C or arithmetic would differ:
//!
//! | text | means | because |
//! | --- | --- | --- |
//! | `2i mod 3` | `2 * (i mod 3)` | a number multiplies the factor after it |
//! | `3i // 4 mod 2` | `(3 * (i // 4)) mod 2` | that factor takes one `mod`, or else `*`, `/` and `//` in this order |
//! | `- 2 mod 7`, `-i mod 7` | `5`, `-(i mod 7)` | a leading sign belongs to a number, but not to a name |
//! | `i > 1/2` | `i >= 3/2` | `<`, `>` and `!=` ask for a difference of at least 1; write `2i > 1` |
//! | `i/2, j << 3, 4` | the same, for even `i` only | lexicographic order is between integers |
//! | `[(1 : i > 0; 2 : i > 5)]` | 3 where `i > 5` | pieces that overlap add up |
//!
//! In a set or an affine function, what has no value is an error:
//!
//! - `infty`, `infinity`, `NaN` and `rat`, in any case of letters. Each is an ordinary name where it is
//!   declared (as a parameter, by `exists` or with `=`), quoted, or the name of a tuple.
//! - `min` and `max` of arguments that may differ by less than 1, where isl leaves them undefined.
//!   Write `min(i, 2j)/2` for `min(i/2, j)`.
//! - Text after the closing brace, which isl drops.
//!
//! So is `(j + i // 4 mod 2 = 0)`. isl refuses that sum everywhere but at the start of a condition in
//! parentheses, and there takes the remainder of all of it. More parentheses say what is meant.
//!
//! Some text that isl refuses is read too, such as `i // 4 mod 2` (from left to right), and a name that
//! is no identifier in double quotes. Primes are part of a name, so the parameter `n'` is not `n`,
//! as it would be in isl.
//!
//! # Limits
//!
//! Past these, input and the results of products are refused with [`ErrorKind::Limit`]:
//!
//! | | |
//! | --- | --- |
//! | parameters and dimensions in a space | 4,096 |
//! | tuples nested in one tuple | 4,096 |
//! | levels of brackets, floors or quantifiers in a formula or a tuple | 100 |
//! | floors and minima in one sum | 4,096 |
//! | disjuncts from multiplying out one formula | 65,536 |
//! | digits of a number in text | 10,000 |
//! | degree of a polynomial, and its terms | 64, and 2²⁰ |
//! | floors in the text of a polynomial | 65,536 |
//! | coupled dimensions and floors, where a count, a sum or a bound needs vertices | 32 |
//!
//! # From isl
//!
//! Most functions keep their name without the prefix: `isl_union_map_apply_range(a, b)` is
//! `a.apply_range(&b)?`. Searching these pages for one of isl's names finds the others.
//!
//! | isl | here |
//! | --- | --- |
//! | `isl_ctx`, `_copy`, `_free` | nothing, `clone`, `drop` |
//! | `ctx_set_max_operations`, `ctx_abort` | [`Budget`] |
//! | `isl_val` | [`Int`], [`BigRational`], [`Optimum`] |
//! | `read_from_str`, `to_str` | `parse`, `to_string` |
//! | `set_from_basic_set`, `union_map_from_map`, `pw_aff_from_aff` | `into`, [`to_union`](Relation::to_union), or nothing for an operand |
//! | `set_from_union_set` | `Set::try_from`, and likewise `BasicSet::try_from` |
//! | `space_read_from_str`, `val_to_str` | `parse`, and `to_string` of an [`Optimum`] |
//! | `foreach_basic_set`, `foreach_map`, `foreach_piece`, `foreach_point` | [`disjuncts`](Relation::disjuncts), [`iter`](Relation::iter), [`pieces`](Piecewise::pieces), [`points`](Relation::points) |
//! | `plain_is_empty`, `plain_is_equal` | [`is_obviously_empty`](Relation::is_obviously_empty), [`is_obviously_equal`](Relation::is_obviously_equal) |
//! | `isl_dim_set, first, n` | [`DimKind::Set`], `first..first + n` |
//! | `find_dim_by_name`, `get_dim_name` | [`Space::find`], [`Space::dim_name`], or the name itself wherever a dimension is wanted |
//! | `set_tuple_id`, `id_alloc`, `id_get_user` | [`with_tuple`](Relation::with_tuple), [`Id::with_data`], [`Id::data`] |
//! | `fix_si`, `lower_bound_val`, `order_lt` | [`fix`](Relation::fix), [`lower_bound`](Relation::lower_bound), [`constrain`](Relation::constrain) |
//! | `from_constraint_matrices`, `inequalities_matrix` | [`from_matrices`](Relation::from_matrices), [`to_matrices`](Relation::to_matrices) |
//! | `map_lex_lt(space)`, `map_identity(space)` | [`Map::lex_lt_on`], [`Map::identity_on`] |
//! | `lexmin_pw_multi_aff`, `max_val`, `count_val` | [`lexmin_function`](Relation::lexmin_function), [`max_value`](Relation::max_value), [`count`](Relation::count) |
//! | `get_stride_info`, `get_simple_fixed_box_hull` | [`stride`](Relation::stride), [`fixed_box_hull`](Relation::fixed_box_hull) |
//! | `preimage_multi_aff`, `pullback_multi_aff` | [`preimage`](Relation::preimage), [`pullback`](Piecewise::pullback) |
//! | `map_from_pw_aff`, `pw_multi_aff_from_map` | [`to_map`](Piecewise::to_map), [`PwMultiAff::from_map`] |
//! | `fixed_power_val`, `map_sample`, `basic_set_get_div` | [`fixed_power`](Relation::fixed_power), [`sample_point`](Relation::sample_point), [`floors`](Relation::floors) |
//! | `lex_lt_at_multi_union_pw_aff`, `eq_at_multi_pw_aff` | [`lex_lt_at`](Relation::lex_lt_at), [`eq_at`](Relation::eq_at) |
//! | `dim_max_val`, `pw_aff_max_val`, `max_multi_val` | [`dim_max_value`](Relation::dim_max_value), [`max_value`](PwAff::max_value), [`max_values`](MultiPwAff::max_values) |
//! | `scale_val`, `scale_multi_val`, `scale_down_multi_val`, `mod_multi_val`, `add_constant_multi_val` | [`scale`](MultiAff::scale), [`scale_each`](MultiAff::scale_each), [`scale_down_each`](MultiAff::scale_down_each), [`modulo_each`](MultiAff::modulo_each), [`add_each`](MultiAff::add_each) |
//! | `get_at`, `set_at`, `drop_dims` of outputs, `set_range_tuple` | [`members`](MultiAff::members) or [`coordinate`](PwMultiAff::coordinate), [`with_member`](MultiAff::with_member), [`slice`](MultiAff::slice), [`with_range_tuple`](MultiAff::with_range_tuple) |
//! | `multi_pw_aff_from_pw_multi_aff`, and back | `into`, [`to_piecewise`](MultiPwAff::to_piecewise) |
//! | `multi_union_pw_aff_from_union_pw_multi_aff`, `extract_multi_pw_aff`, `apply_pw_multi_aff` | [`from_piecewise`](MultiUnionPwAff::from_piecewise), [`extract`](MultiUnionPwAff::extract), [`apply`](MultiUnionPwAff::apply) |
//! | `union_pw_aff_val_on_domain`, `zero_union_set`, `identity_union_pw_multi_aff` | [`on_domain`](UnionPwAff::on_domain), [`zero_set`](UnionPwAff::zero_set), [`UnionPwMultiAff::identity`] |
//! | `gist_params` of a function | [`gist`](Piecewise::gist) |
//! | `tdiv_q`, `tdiv_r`, `cond` | [`div_toward_zero`](PwAff::div_toward_zero), [`rem_toward_zero`](PwAff::rem_toward_zero), [`select`](Piecewise::select) |
//! | `pw_qpolynomial_bound`, `apply_pw_qpolynomial`, `compute_vertices` | [`upper_bound`](PwFormula::upper_bound), [`sum_through`](PwFormula::sum_through), [`Polyhedron::vertices`] |
//!
//! Schedule trees, dataflow analysis and loop generation are in the crate `polyfold-schedule`.
//!
//! # Features
//!
//! - `counting` (default) has quasi-polynomials, `card`, closures and rational polyhedra. Without it the
//!   crate builds sooner, and [`count`](Relation::count) scans the points of what is no layout.
//! - `rayon` (default) spreads large operations over threads.
//! - `serde` serializes relations, functions and polyhedra as their text.

// Without counting, a few helpers of the other modules have no caller.
#![cfg_attr(not(feature = "counting"), allow(dead_code, unused_imports))]

mod algebra;
mod budget;
mod cardinality;
#[cfg(feature = "counting")]
mod closure;
mod constraint;
#[cfg(feature = "counting")]
mod counting;
mod error;
mod expr;
mod function;
mod int;
mod lattice;
mod limits;
mod lookup;
mod parallel;
#[cfg(feature = "counting")]
mod polynomial;
#[cfg(feature = "counting")]
mod rational;
mod relation;
mod row;
mod solve;
mod space;
mod system;
mod text;
mod wider;

pub use budget::Budget;
#[cfg(feature = "counting")]
pub use closure::Closure;
pub use constraint::{Constraint, Matrices};
#[cfg(feature = "counting")]
pub use counting::extrema::Extremum;
pub use error::{Error, ErrorKind, Result};
pub use expr::{Condition, Expr, Var, vars};
pub use function::{
    Aff, FixedBox, Function, MultiAff, MultiPwAff, MultiUnionPwAff, Piecewise, PwAff, PwMultiAff,
    Stride, UnionPiecewise, UnionPwAff, UnionPwMultiAff, Value,
};
pub use int::Int;
pub use num_bigint::BigInt;
pub use num_rational::BigRational;
#[cfg(feature = "counting")]
pub use polynomial::{
    Bound, Fold, Formula, PwFold, PwFormula, PwQPolynomial, QPolynomial, Quantity, Rounding, Term,
    UnionPwFold, UnionPwFormula, UnionPwQPolynomial,
};
#[cfg(feature = "counting")]
pub use rational::{Chamber, Polyhedron, Vertex};
pub use relation::{
    BasicMap, BasicSet, Map, Point, PointIter, Relation, Set, UnionMap, UnionSet, marker,
};
pub use solve::Optimum;
pub use space::{Dim, DimKind, DimRef, Id, Space, Tuple};
#[cfg(feature = "counting")]
pub use text::Language;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
