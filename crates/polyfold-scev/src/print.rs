//! Expressions and whole analyses as text, in the layout of LLVM's `print<scalar-evolution>`.

use std::fmt::{self, Display, Write};

use polyfold_ir::{LoopId, Op, Type, ValueId};

use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr, MinMax, Node};
use crate::flags::NoWrap;
use crate::range::Sign;
use crate::trips::{Assumption, Count, Mode};

impl Evolution<'_> {
    /// Displays `e` with the flags that are known so far, such as `{0,+,4}<nuw><%loop>`.
    pub fn display(&self, e: Expr) -> impl Display {
        fmt::from_fn(move |f| self.write_expr(f, e))
    }

    fn type_of(&self, e: Expr) -> Type {
        let scalar = self.exprs[e].scalar;
        scalar.address_space.map_or(Type::Int(scalar.width), Type::Ptr)
    }

    fn loop_name(&self, lp: LoopId) -> &str {
        self.program.function.block_name(self.program.header(lp))
    }

    fn write_expr(&self, f: &mut fmt::Formatter<'_>, e: Expr) -> fmt::Result {
        let (open, separator, close) = match self.node(e) {
            Node::Constant(value) if value.bits() == 1 => return value.is_one().fmt(f),
            Node::Constant(value) => return value.fmt(f),
            Node::VScale => return f.write_str("vscale"),
            Node::Unknown(value) => return self.program.function.display_value(*value).fmt(f),
            Node::Cast(kind, operand) => {
                let name = match kind {
                    CastKind::PtrToInt => "ptrtoint",
                    CastKind::Truncate => "trunc",
                    CastKind::ZeroExtend => "zext",
                    CastKind::SignExtend => "sext",
                };
                return write!(
                    f,
                    "({name} {} {} to {})",
                    self.type_of(*operand),
                    self.display(*operand),
                    self.type_of(e)
                );
            }
            Node::Recurrence(..) => ("{", ",+,", "}"),
            Node::Add(_) => ("(", " + ", ")"),
            Node::Mul(_) => ("(", " * ", ")"),
            Node::UDiv(..) => ("(", " /u ", ")"),
            Node::MinMax(MinMax::UMax, _) => ("(", " umax ", ")"),
            Node::MinMax(MinMax::SMax, _) => ("(", " smax ", ")"),
            Node::MinMax(MinMax::UMin, _) => ("(", " umin ", ")"),
            Node::MinMax(MinMax::SMin, _) => ("(", " smin ", ")"),
            Node::SequentialUMin(_) => ("(", " umin_seq ", ")"),
        };
        for (at, &operand) in self.operands(e).iter().enumerate() {
            f.write_str(if at == 0 { open } else { separator })?;
            self.write_expr(f, operand)?;
        }
        f.write_str(close)?;
        self.write_flags(f, e)
    }

    fn write_flags(&self, f: &mut fmt::Formatter<'_>, e: Expr) -> fmt::Result {
        let flags = self.exprs[e].flags;
        f.write_str(match (flags.unsigned(), flags.signed()) {
            (true, true) => "<nuw><nsw>",
            (true, false) => "<nuw>",
            (false, true) => "<nsw>",
            (false, false) if flags.contains(NoWrap::SELF) => "<nw>",
            (false, false) => "",
        })?;
        match self.node(e) {
            Node::Recurrence(lp, _) => write!(f, "<%{}>", self.loop_name(*lp)),
            _ => Ok(()),
        }
    }

    /// Analyses every value and loop of the function, and writes down the results.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_report(&mut self, out: &mut impl Write) -> fmt::Result {
        let (function, loops) = (self.program.function, self.program.loops);
        let is_listed =
            |&inst: &ValueId| !matches!(function.op(inst), Some(Op::ICmp { .. } | Op::FCmp { .. }));
        // A later instruction can reveal a flag of an earlier one's expression.
        let values: Vec<_> = function
            .all_insts()
            .filter(is_listed)
            .filter_map(|inst| Some((inst, self.of(inst)?)))
            .collect();
        let name = function.name();
        writeln!(
            out,
            "Printing analysis 'Scalar Evolution Analysis' for function '{}':",
            name.trim_matches('"')
        )?;
        writeln!(out, "Classifying expressions for: @{name}")?;
        // A count that takes a second try must be there before the exit values that need it.
        loops.ids().for_each(|lp| _ = self.backedge_count(lp));
        values.into_iter().try_for_each(|(inst, e)| self.write_value(out, inst, e))?;
        writeln!(out, "Determining loop execution counts for: @{name}")?;
        loops.ids().rev().try_for_each(|lp| self.write_loop(out, lp))
    }

    /// Proves what flags there are to prove inside `e`, so that they are displayed.
    fn settle_flags(&mut self, e: Expr) {
        self.operands(e).iter().for_each(|&operand| self.settle_flags(operand));
        self.flags(e);
    }

    fn write_with_ranges(&mut self, out: &mut impl Write, e: Expr) -> fmt::Result {
        self.settle_flags(e);
        let bounds = self.bounds(e);
        write!(
            out,
            "  -->  {} U: {} S: {}",
            self.display(e),
            bounds.range(Sign::Unsigned),
            bounds.range(Sign::Signed)
        )
    }

    fn write_value(&mut self, out: &mut impl Write, inst: ValueId, e: Expr) -> fmt::Result {
        let (function, loops) = (self.program.function, self.program.loops);
        writeln!(out, "  {}", function.display_inst(inst))?;
        self.write_with_ranges(out, e)?;
        let scope = function.block_of(inst).and_then(|block| loops.innermost(block));
        let seen = self.at_scope(e, scope);
        if seen != e {
            self.write_with_ranges(out, seen)?;
        }
        if let Some(lp) = scope {
            match self.exit_value(e, lp) {
                Some(last) => write!(out, "\t\tExits: {}", self.display(last))?,
                None => out.write_str("\t\tExits: <<Unknown>>")?,
            }
            let around = std::iter::successors(Some(lp), |&inner| loops[inner].parent);
            let inside = loops[lp].blocks[1..].iter().filter_map(|&block| loops.with_header(block));
            for (at, other) in around.chain(inside).enumerate() {
                let lead = if at == 0 { "\t\tLoopDispositions: { " } else { ", " };
                write!(
                    out,
                    "{lead}%{}: {:?}",
                    self.loop_name(other),
                    self.loop_disposition(e, other)
                )?;
            }
            out.write_str(" }")?;
        }
        out.write_char('\n')
    }

    /// Displays a count, with its type if it is a constant.
    fn typed(&self, e: Expr) -> impl Display {
        fmt::from_fn(move |f| match self.as_constant(e) {
            Some(_) => write!(f, "{} {}", self.type_of(e), self.display(e)),
            None => self.write_expr(f, e),
        })
    }

    fn write_loop(&mut self, out: &mut impl Write, lp: LoopId) -> fmt::Result {
        type Part = fn(&Count) -> Option<Expr>;
        const PARTS: [(&str, Part); 3] = [
            ("", |count| count.exact),
            ("constant max ", |count| count.constant_max),
            ("symbolic max ", |count| count.symbolic_max),
        ];
        let (count, predicated) = (self.backedge_count(lp), self.predicated_backedge_count(lp));
        let counts = self.loop_counts(lp, Mode::Proved);
        let lead = format!("Loop %{}: ", self.loop_name(lp));
        let exits = if counts.exits.len() > 1 { &counts.exits[..] } else { &[] };
        for (kind, part) in PARTS {
            let multiple =
                if kind.is_empty() && !exits.is_empty() { "<multiple exits> " } else { "" };
            match part(&count) {
                Some(e) => writeln!(
                    out,
                    "{lead}{multiple}{kind}backedge-taken count is {}",
                    self.typed(e)
                )?,
                None => writeln!(out, "{lead}{multiple}Unpredictable {kind}backedge-taken count.")?,
            }
            for (block, count) in exits.iter().filter(|_| kind != "constant max ") {
                write!(
                    out,
                    "  {kind}exit count for {}: ",
                    self.program.function.block_name(*block)
                )?;
                match part(count) {
                    Some(e) => writeln!(out, "{}", self.typed(e))?,
                    None => writeln!(out, "***COULDNOTCOMPUTE***")?,
                }
            }
        }
        for (kind, part) in PARTS
            .into_iter()
            .filter(|_| count.exact.is_none() && !predicated.assumptions.is_empty())
        {
            if let Some(e) = part(&predicated.value).filter(|&e| Some(e) != part(&count)) {
                writeln!(
                    out,
                    "{lead}Predicated {kind}backedge-taken count is {}\n Predicates:",
                    self.typed(e)
                )?;
                predicated
                    .assumptions
                    .iter()
                    .try_for_each(|&assumption| self.write_assumption(out, assumption))?;
            }
        }
        if count.exact.is_some() {
            writeln!(out, "{lead}Trip multiple is {}", self.trip_multiple(lp))?;
        }
        Ok(())
    }

    fn write_assumption(&self, out: &mut impl Write, assumption: Assumption) -> fmt::Result {
        match assumption {
            Assumption::Holds(comparison) => {
                let (lhs, rhs) = (self.display(comparison.lhs), self.display(comparison.rhs));
                match comparison.predicate {
                    polyfold_ir::IntPredicate::Eq => {
                        writeln!(out, "    Equal predicate: {lhs} == {rhs}")
                    }
                    predicate => {
                        writeln!(out, "    Compare predicate: {lhs} {} {rhs}", predicate.keyword())
                    }
                }
            }
            Assumption::NoWrap { recurrence, sign } => {
                let flag = if sign.is_signed() { "nssw" } else { "nusw" };
                writeln!(out, "    {} Added Flags: <{flag}>", self.display(recurrence))
            }
        }
    }
}
