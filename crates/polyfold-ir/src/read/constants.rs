//! Reads constants and metadata.

use std::sync::Arc;

use num_bigint::BigInt;

use super::lexer::Kind;
use super::parser::{Parsed, Parser, fault};
use crate::constant::widen_float;
use crate::inst::FLAG_KEYWORDS;
use crate::metadata::Owner;
use crate::name::unescape;
use crate::{
    BinaryOp, CastOp, Constant, ConstantExpr, Flags, Int, Metadata, MetadataId, MetadataNode, Type,
    TypedConstant,
};

/// Converting digits takes quadratic time.
const MAX_DIGITS: usize = 100_000;

impl Parser<'_> {
    pub(super) fn flags(&mut self) -> Flags {
        let mut flags = Flags::empty();
        while let Some((_, flag)) = FLAG_KEYWORDS.iter().find(|(word, _)| *word == self.word()) {
            flags |= *flag;
            self.bump();
        }
        flags
    }

    pub(super) fn typed_constant(&mut self) -> Parsed<TypedConstant> {
        let ty = self.ty()?;
        Ok(TypedConstant { value: self.constant(&ty)?, ty })
    }

    pub(super) fn constant(&mut self, ty: &Type) -> Parsed<Constant> {
        let start = self.token.start;
        let constant = match self.token.kind {
            Kind::Number => self.literal(ty)?,
            Kind::Word if is_hex_word(self.word()) => self.literal(ty)?,
            Kind::Word => self.nested(|p| p.keyword_constant(ty))?,
            Kind::Name(b'@') => self.global_address()?,
            Kind::Punct(b'[' | b'{' | b'<') => self.nested(Self::aggregate)?,
            _ => return self.expected(&format!("a value of type `{ty}`")),
        };
        if !has_type(&constant, ty) {
            return fault(start, format!("this constant does not have the type `{ty}`"));
        }
        Ok(constant)
    }

    fn global_address(&mut self) -> Parsed<Constant> {
        let start = self.token.start;
        let name = self.name(b'@')?;
        if !self.symbols.globals.contains(&name) {
            return fault(start, format!("`@{name}` is undefined"));
        }
        Ok(Constant::Global(name))
    }

    fn literal(&mut self, ty: &Type) -> Parsed<Constant> {
        let text = self.text();
        if text.len() > MAX_DIGITS {
            return fault(self.token.start, format!("a number has at most {MAX_DIGITS} digits"));
        }
        let constant = match ty {
            Type::Int(bits) => integer(text, *bits).map(Constant::Int),
            _ if *ty == Type::F64 => double(text).map(Constant::Float),
            _ if *ty == Type::F32 => double(text).and_then(narrow).map(Constant::Float),
            Type::Float(_) => Some(Constant::Text(text.into())),
            _ => None,
        };
        let Some(constant) = constant else {
            return self.expected(&format!("a value of type `{ty}`"));
        };
        self.bump();
        Ok(constant)
    }

    fn keyword_constant(&mut self, ty: &Type) -> Parsed<Constant> {
        let (start, word) = (self.token.start, self.word());
        if !starts_constant(word) {
            return self.expected(&format!("a value of type `{ty}`"));
        }
        self.bump();
        match word {
            "true" | "false" => return Ok(Constant::Int(Int::from_bool(word == "true"))),
            "null" => return Ok(Constant::Null),
            "undef" => return Ok(Constant::Undef),
            "poison" => return Ok(Constant::Poison),
            "zeroinitializer" => return Ok(Constant::zero(ty)),
            "c" => return Ok(Constant::Bytes(unescape(self.string()?).into())),
            "splat" => {
                self.expect(b'(')?;
                let lane = self.typed_constant()?;
                self.expect(b')')?;
                return Ok(Constant::Splat(Arc::new(lane)));
            }
            "none" => {}
            "dso_local_equivalent" | "no_cfi" => drop(self.global_address()?),
            "asm" => {
                while self.eat_kind(Kind::Word) {}
                self.string()?;
                self.expect(b',')?;
                self.string()?;
            }
            "blockaddress" | "ptrauth" | "extractelement" | "insertelement" | "shufflevector" => {
                self.skip_group(b'(')?;
            }
            _ => return Ok(Constant::Expr(Arc::new(self.expression(word)?))),
        }
        Ok(Constant::Text(self.since(start).into()))
    }

    fn expression(&mut self, opcode: &str) -> Parsed<ConstantExpr> {
        let flags = self.flags();
        let in_range =
            if self.eat_word("inrange") { Some(self.skip_group(b'(')?.into()) } else { None };
        self.expect(b'(')?;
        let expr = if let Some(op) = CastOp::from_keyword(opcode) {
            let value = self.typed_constant()?;
            self.expect_word("to")?;
            self.ty()?;
            ConstantExpr::Cast(op, value)
        } else if let Some(op) = BinaryOp::from_keyword(opcode) {
            let lhs = self.typed_constant()?;
            self.expect(b',')?;
            ConstantExpr::Binary(op, flags, lhs, self.typed_constant()?)
        } else {
            let source = self.ty()?;
            self.expect(b',')?;
            let base = self.typed_constant()?;
            let mut indices = Vec::new();
            while self.eat(b',') {
                indices.push(self.typed_constant()?);
            }
            ConstantExpr::Gep { flags, in_range, source, base, indices }
        };
        self.expect(b')')?;
        Ok(expr)
    }

    fn aggregate(&mut self) -> Parsed<Constant> {
        let packed = self.at_structure() && self.eat(b'<');
        let close = match self.bump() {
            "[" => b']',
            "{" => b'}',
            _ => b'>',
        };
        let members = self.list(close, Self::typed_constant)?;
        if packed {
            self.expect(b'>')?;
        }
        Ok(Constant::Aggregate(members.into()))
    }

    pub(super) fn at_metadata(&self) -> bool {
        matches!(self.token.kind, Kind::Name(b'!') | Kind::Punct(b'!'))
    }

    pub(super) fn metadata(&mut self) -> Parsed<Metadata> {
        let start = self.token.start;
        match (self.token.kind, self.text().as_bytes()) {
            (Kind::Name(b'!'), [_, b'0'..=b'9', ..]) => match self.numbered(b'!')? {
                number if self.symbols.metadata.contains(&number) => {
                    Ok(Metadata::Ref(MetadataId(Owner::Module(number))))
                }
                number => fault(start, format!("`!{number}` is undefined")),
            },
            (Kind::Punct(b'!'), _) if self.lookahead().kind == Kind::String => {
                self.bump();
                Ok(Metadata::String(self.string()?.into()))
            }
            _ if self.at_metadata() => {
                Ok(Metadata::Inline(Arc::new(self.nested(Self::metadata_node)?)))
            }
            _ if self.eat_word("null") => Ok(Metadata::Null),
            _ => Ok(Metadata::Constant(Arc::new(self.typed_constant()?))),
        }
    }

    pub(super) fn metadata_node(&mut self) -> Parsed<MetadataNode> {
        let start = self.token.start;
        let distinct = self.eat_word("distinct");
        if self.eat_kind(Kind::Name(b'!')) {
            self.skip_group(b'(')?;
            return Ok(MetadataNode::Specialized(self.since(start).into()));
        }
        self.expect(b'!')?;
        self.expect(b'{')?;
        Ok(MetadataNode::Tuple { distinct, operands: self.list(b'}', Self::metadata)? })
    }
}

pub(super) fn starts_constant(word: &str) -> bool {
    matches!(
        word,
        "true"
            | "false"
            | "null"
            | "none"
            | "undef"
            | "poison"
            | "zeroinitializer"
            | "c"
            | "splat"
            | "asm"
            | "blockaddress"
            | "dso_local_equivalent"
            | "no_cfi"
            | "ptrauth"
            | "getelementptr"
            | "extractelement"
            | "insertelement"
            | "shufflevector"
    ) || CastOp::from_keyword(word).is_some()
        || BinaryOp::from_keyword(word).is_some()
        || is_hex_word(word)
}

fn is_hex_word(word: &str) -> bool {
    word.starts_with("u0x") || word.starts_with("s0x")
}

fn has_type(constant: &Constant, ty: &Type) -> bool {
    match constant {
        Constant::Int(int) => ty.int_bits() == Some(int.bits()),
        Constant::Null | Constant::Global(_) => ty.is_ptr(),
        Constant::Splat(lane) => ty.as_vector().is_some_and(|vector| vector.element == lane.ty),
        Constant::Bytes(bytes) => *ty == Type::array(Type::I8, bytes.len() as u64),
        Constant::Aggregate(members) => {
            ty.member_count() == Some(members.len() as u64)
                && (0..).zip(members.iter()).all(|(at, member)| ty.member(at) == Some(&member.ty))
        }
        Constant::Expr(expr) => match &**expr {
            ConstantExpr::Binary(_, _, lhs, rhs) => lhs.ty == *ty && rhs.ty == *ty,
            ConstantExpr::Gep { base, .. } => {
                ty.scalar().is_ptr() && base.ty.scalar() == ty.scalar()
            }
            ConstantExpr::Cast(op, value) => crate::verify::cast_fits(*op, &value.ty, ty),
        },
        _ => !matches!(ty, Type::Void | Type::Label | Type::Function(_)),
    }
}

fn integer(text: &str, bits: u32) -> Option<Int> {
    if let Ok(small) = text.parse() {
        return Some(Int::new(bits, small));
    }
    if !is_hex_word(text) {
        return Some(Int::from_big(bits, &text.parse().ok()?));
    }
    let magnitude = BigInt::parse_bytes(&text.as_bytes()[3..], 16)?;
    // The sign of `s0x` is its highest set bit.
    let signed = text.starts_with('s') && magnitude.bits() > 0;
    let bias = BigInt::from(u8::from(signed)) << magnitude.bits();
    Some(Int::from_big(bits, &(magnitude - bias)))
}

fn double(text: &str) -> Option<u64> {
    match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => text.parse().ok().filter(|_| text.contains('.')).map(f64::to_bits),
    }
}

/// Returns the `float` that equals a `double`, if there is one.
fn narrow(bits: u64) -> Option<u64> {
    let value = f64::from_bits(bits);
    let narrow = if value.is_nan() {
        ((bits >> 63) << 31 | 0xff << 23 | (bits >> 29) & 0x7f_ffff) as u32
    } else {
        (value as f32).to_bits()
    };
    (widen_float(narrow) == bits).then_some(narrow.into())
}
