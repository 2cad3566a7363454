//! Makes relations and functions of the clauses in a text.

use std::str::FromStr;
use std::sync::Arc;

use super::clause::{Clause, Header};
use super::lexer::TokenKind;
use super::parser::Parser;
use crate::algebra::{self, lexopt::Goal};
use crate::error::{Error, ErrorKind, Result};
use crate::expr::{Condition, Expr, Formula, Lowering};
use crate::function::{Aff, MultiAff, MultiPwAff, PwAff};
use crate::function::{MultiUnionPwAff, Piecewise, UnionPiecewise, UnionPwAff, Value};
use crate::relation::marker::{Form, Kind};
use crate::relation::{Data, Piece, Relation, Set};
use crate::space::{DimKind, Space, Tuple};
use crate::system::System;

fn malformed(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Parse, cause)
}

fn check_same_space(first: &Space, other: &Space) -> Result<()> {
    if first.has_equal_tuples(other) {
        return Ok(());
    }
    Err(malformed(format!("the spaces {first} and {other} differ, so the text is that of a union")))
}

fn relation(
    parser: &mut Parser<'_>,
    outer: &Header,
    is_map: bool,
    is_union: bool,
    is_basic: bool,
) -> Result<Data> {
    let (start, header) = (parser.ahead(0), parser.header(outer)?);
    let mut pieces: Vec<Piece> = Vec::new();
    parser.clauses(&header, false, |mut clause| {
        // As in isl, a set stands for the map from `[]` to it.
        if is_map && !is_union && clause.space.is_set() {
            clause.space.domain = Some(Tuple::anonymous(0));
        }
        if clause.space.is_map() != is_map {
            return Err(malformed(if is_map {
                "expected a map, found a set"
            } else {
                "expected a set, found a map"
            }));
        }
        let piece = clause.condition.lower(&clause.space)?;
        match pieces.first_mut().filter(|_| !is_union) {
            Some(first) => check_same_space(&first.space, &piece.space)
                .map(|()| first.disjuncts.extend(piece.disjuncts))?,
            None => pieces.push(piece),
        }
        Ok(())
    })?;
    if is_union {
        return Ok(Data::collect(&header.params, pieces));
    }
    let mut piece = match pieces.pop() {
        Some(piece) => piece,
        None if is_map => {
            return Err(parser.error(start, "a map needs its tuples, even when it is empty"));
        }
        None => Piece::empty(Space::of(&header.params, None, None)),
    };
    piece.disjuncts = algebra::without_repeats(piece.disjuncts);
    if is_basic && piece.disjuncts.len() > 1 {
        let inhabited = piece.disjuncts.iter().map(|system| System::clone(system).inhabited());
        piece.disjuncts = inhabited
            .filter_map(|system| system.map(|system| system.map(Arc::new)).transpose())
            .collect::<Result<_>>()?;
    }
    if is_basic && piece.disjuncts.len() > 1 {
        return Err(parser.error(start, "expected one conjunction, found a disjunction"));
    }
    Ok(Data::of(piece, false))
}

/// Reads [isl's notation](crate#notation).
impl<K: Kind, F: Form> FromStr for Relation<K, F> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Parser::whole(text, |parser| {
            relation(parser, &Header::default(), K::IS_MAP, F::IS_UNION, F::IS_BASIC)
        })
        .map(Relation::new)
    }
}

/// The function that one clause states, by its values or else as a single-valued relation.
fn function<V: Value>(clause: Clause) -> Result<Piecewise<V>> {
    let (domain, Some(range)) = (clause.space.domain(), &clause.space.range) else {
        return Err(malformed("a function needs a tuple of values"));
    };
    if V::IS_SCALAR && *range != Tuple::anonymous(1) {
        return Err(malformed(format!(
            "expected one value in plain brackets, found the tuple {range}"
        )));
    }
    let Some(values) = &clause.values else {
        let graph = clause.condition.lower(&clause.space)?;
        if !algebra::properties::is_determined(
            &graph.disjuncts,
            clause.space.columns(DimKind::Out),
        )? {
            return Err(malformed("the values of a function must follow from its domain"));
        }
        return Ok(graph.optimum_function(Goal::Least)?.converted());
    };
    let range = &if V::IS_SCALAR { Tuple::anonymous(1) } else { range.clone() };
    valued(&domain, range, &clause.condition, values)
}

/// The function that has `values` where `condition` holds.
fn valued<V: Value>(
    domain: &Space,
    range: &Tuple,
    condition: &Condition,
    values: &[Expr],
) -> Result<Piecewise<V>> {
    let parts = Lowering::run(domain, |lowering| lowering.parts(condition, values, Aff::lowered))?;
    let pieces = parts
        .into_iter()
        .map(|(piece, members)| (Set::from_piece(piece), V::assemble(domain, range, members)));
    Ok(Piecewise::from_parts(domain, range.clone(), pieces.collect()))
}

fn multi_piecewise(parser: &mut Parser<'_>) -> Result<MultiPwAff> {
    let (header, mut members) = (parser.header(&Header::default())?, Vec::new());
    parser.expect(TokenKind::OpenBrace, "`{`")?;
    let start = parser.ahead(0);
    let (space, condition) = parser.clause_of_members(&header, |pieces| members.push(pieces))?;
    parser.expect(TokenKind::CloseBrace, "`}`")?;
    let (domain, scalar) = (space.domain(), Tuple::anonymous(1));
    let member = |pieces: Vec<(Condition, Expr)>| {
        let parts = pieces.into_iter().map(|(own, value)| valued(&domain, &scalar, &own, &[value]));
        PwAff::union_sum(&parts.collect::<Result<Vec<_>>>()?)
    };
    let build = || {
        let within = Set::from_piece(condition.lower(&domain)?);
        let members = members.into_iter().map(member).collect::<Result<_>>()?;
        MultiPwAff::from_parts("parse", &within, space.range_or_unit(), members)
    };
    build().map_err(|error| parser.locate(start, error))
}

fn space(parser: &mut Parser<'_>) -> Result<Space> {
    let (start, header, mut found) = (parser.ahead(0), parser.header(&Header::default())?, None);
    parser.clauses(&header, false, |Clause { space, condition, .. }| {
        if !matches!(&condition.formula, Formula::All(members) if members.is_empty()) {
            return Err(malformed(
                "a space has no constraints, and each dimension needs a new name",
            ));
        }
        crate::limits::check_space(&space)?;
        found.replace(space).map_or(Ok(()), |_| Err(malformed("expected one space, found several")))
    })?;
    found
        .ok_or_else(|| parser.error(start, "a space needs its tuples, or `:` for parameters alone"))
}

/// Where pieces overlap, their values add up, as they do in isl.
fn piecewise<V: Value>(parser: &mut Parser<'_>) -> Result<Piecewise<V>> {
    let (start, header) = (parser.ahead(0), parser.header(&Header::default())?);
    let (mut space, mut parts) = (None, Vec::new());
    parser.clauses(&header, true, |clause| {
        check_same_space(space.get_or_insert_with(|| clause.space.clone()), &clause.space)?;
        function(clause).map(|part| parts.push(part))
    })?;
    if parts.is_empty() {
        return Err(parser.error(start, "a function needs its tuples, even when it has no value"));
    }
    Piecewise::union_sum(&parts)
}

fn total<V: Value>(parser: &mut Parser<'_>) -> Result<V> {
    let start = parser.ahead(0);
    let function = piecewise::<V>(parser)?;
    let only = function.pieces().next().filter(|(domain, _)| domain.is_obviously_universe());
    only.map(|(_, value)| value.clone())
        .ok_or_else(|| parser.error(start, "expected one piece without a condition"))
}

fn union_piecewise<V: Value>(parser: &mut Parser<'_>, outer: &Header) -> Result<UnionPiecewise<V>> {
    let scope = parser.scope();
    let (header, mut parts) = (parser.header(outer)?, Vec::new());
    parser.clauses(&header, true, |clause| function(clause).map(|part| parts.push(part)))?;
    parser.leave(scope);
    UnionPiecewise::summed(&header.params, parts)
}

fn multi_union(parser: &mut Parser<'_>) -> Result<MultiUnionPwAff> {
    let (header, mut members) = (parser.header(&Header::default())?, Vec::new());
    let has_domain = parser.eat(TokenKind::OpenParen);
    let range = tuple_of_unions(parser, &header, &mut members)?;
    let function = MultiUnionPwAff::from_parts(&header.params, range, members, None);
    if !has_domain || parser.eat(TokenKind::CloseParen) {
        return Ok(function);
    }
    parser.expect(TokenKind::Colon, "`:` or `)`")?;
    let domain = Relation::new(relation(parser, &header, false, true, false)?);
    parser.expect(TokenKind::CloseParen, "`)`")?;
    function.intersect_domain(&domain)
}

fn tuple_of_unions(
    parser: &mut Parser<'_>,
    header: &Header,
    members: &mut Vec<UnionPwAff>,
) -> Result<Tuple> {
    let (id, first) = (parser.tuple_id(), members.len());
    parser.expect(TokenKind::OpenBracket, "`[`")?;
    // A member may start like a pair, with its own parameters.
    let has_params = parser.peek() == TokenKind::OpenBracket
        && parser.ahead(parser.past(0).saturating_add(1)).kind == TokenKind::OpenBrace;
    if parser.sees_pair() && !has_params {
        let left = tuple_of_unions(parser, header, members)?;
        parser.next();
        let right = tuple_of_unions(parser, header, members)?;
        return parser
            .expect(TokenKind::CloseBracket, "`]`")
            .map(|()| Tuple::pair(id, left, right));
    }
    while parser.has_element(members.len() == first)? {
        members.push(union_piecewise(parser, header)?);
    }
    Ok(Tuple::flat(id, vec![None; members.len() - first]))
}

macro_rules! from_str {
    ($($(<$parameter:ident>)? for $type:ty => $read:expr;)*) => {$(
        /// Reads [isl's notation](crate#notation).
        impl$(<$parameter: Value>)? FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                Parser::whole(text, $read)
            }
        }
    )*};
}

from_str! {
    for Aff => total;
    for MultiAff => total;
    for MultiPwAff => multi_piecewise;
    for Space => space;
    <V> for Piecewise<V> => piecewise;
    <V> for UnionPiecewise<V> => |parser| union_piecewise(parser, &Header::default());
    for MultiUnionPwAff => multi_union;
}
