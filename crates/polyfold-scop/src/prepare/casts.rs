//! Spells out the saturating conversions to narrow integers, which Rust makes of `x as u8`.
//!
//! LLVM takes their vectors apart, lane by lane. Two comparisons and a plain conversion give the same
//! results, and are vectors on any target.

use polyfold_ir::{
    Builder, CastOp, Constant, FloatPredicate, Function, Op, Position, Type, ValueId,
};

/// A `float` holds the limits of integers up to this width.
const MAX_BITS: u32 = 16;

/// Replaces each such conversion among some instructions.
pub(super) fn expand_saturating(function: &mut Function, insts: &[ValueId]) {
    for &call in insts {
        let is_signed = match function.intrinsic(call) {
            Some("fptosi.sat") => true,
            Some("fptoui.sat") => false,
            _ => continue,
        };
        let (Some(&[mut value]), &Type::Int(bits @ 2..=MAX_BITS)) =
            (function.op(call).and_then(Op::as_call).map(|it| &it.args[..]), function.ty(call))
        else {
            continue;
        };
        let ty = function.ty(value).clone();
        if ![Type::F32, Type::F64].contains(&ty) {
            continue;
        }
        let least: i16 = if is_signed { i16::MIN >> (MAX_BITS - bits) } else { 0 };
        let greatest = u16::MAX >> (MAX_BITS - bits + u32::from(is_signed));
        let b = &mut Builder::new(function, Position::Before(call));
        // A NaN fails each comparison, and must become 0.
        let limits = [
            (FloatPredicate::Ord, 0.0),
            (FloatPredicate::Ogt, f32::from(least)),
            (FloatPredicate::Olt, f32::from(greatest)),
        ];
        for (predicate, limit) in limits.into_iter().skip(usize::from(!is_signed)) {
            let bits =
                if ty == Type::F32 { limit.to_bits().into() } else { f64::from(limit).to_bits() };
            let limit = b.function.constant(ty.clone(), Constant::Float(bits));
            let is_within = b.insert(Op::FCmp { predicate, lhs: value, rhs: limit }, Type::I1);
            value = b.select(is_within, value, limit);
        }
        let value = b.cast(CastOp::FpToSi, value, Type::Int(32));
        function.inst_mut(call).op = Op::Cast { op: CastOp::Trunc, value };
    }
}

#[cfg(test)]
mod tests {
    use polyfold_ir::{Datum, Interpreter, Module};

    #[test]
    fn the_expansion_converts_as_rust_does() {
        type Cast = fn(f32) -> i128;
        let casts: [(&str, u32, Cast); 4] = [
            ("ui", 8, |x| (x as u8).into()),
            ("si", 8, |x| (x as i8).into()),
            ("ui", 16, |x| (x as u16).into()),
            ("si", 16, |x| (x as i16).into()),
        ];
        for (sign, bits, cast) in casts {
            let callee = format!("i{bits} @llvm.fpto{sign}.sat.i{bits}.f32");
            let text = format!(
                "declare {callee}(float)\ndefine i{bits} @f(float %x) {{\n%y = call {callee}(float %x)\nret i{bits} %y\n}}"
            );
            let module: Module = text.parse().unwrap();
            let mut function = module.function("f").unwrap().clone();
            let insts = Vec::from_iter(function.all_insts());
            super::expand_saturating(&mut function, &insts);
            assert!(!function.to_string().contains(".sat"));
            let sizes = [
                0.0,
                0.9,
                1.0,
                127.5,
                128.0,
                129.0,
                255.9,
                256.0,
                32768.0,
                65535.5,
                1e9,
                f32::INFINITY,
                f32::NAN,
            ];
            for x in sizes.into_iter().flat_map(|it| [it, -it]) {
                let result = Interpreter::new(&module).run(&function, &[x.into()], &mut ());
                assert_eq!(result, Ok(Datum::int(bits, cast(x))), "{callee} {x}");
            }
        }
    }
}
