//! The interpreter is the oracle of other tests, so it must notice what they rely on it to.

use polyfold_ir::{Datum, Interpreter, Module, Trap};

/// Runs a body that returns `%r`, with `%p` pointing at the four `i32`s 1, 2, 3 and 4.
fn run(body: &str) -> Result<Datum, Trap> {
    let declarations = "declare <8 x i32> @llvm.masked.load.v8i32.p0(ptr, <8 x i1>, <8 x i32>)
        declare float @llvm.minimum.f32(float, float)
        declare float @llvm.maximum.f32(float, float)
        declare i32 @llvm.ushl.sat.i32(i32, i32)
        define i8 @byte() { ret i8 1 }
        @word = global i32 7
        @other = alias i32, ptr @word";
    let module: Module =
        format!("define i32 @f(ptr %p) {{\n{body}\nret i32 %r\n}}\n{declarations}")
            .parse()
            .unwrap();
    let mut interpreter = Interpreter::new(&module);
    let array = interpreter.allocate(&[1, 2, 3, 4].map(i32::to_le_bytes).concat())?;
    interpreter.allocate(&[0; 256])?;
    interpreter.call("f", &[array.into()])
}

fn masked_load(mask: u8) -> String {
    format!(
        "%m = bitcast i8 {mask} to <8 x i1>
         %v = call <8 x i32> @llvm.masked.load.v8i32.p0(ptr align 4 %p, <8 x i1> %m, <8 x i32> zeroinitializer)
         %r = extractelement <8 x i32> %v, i64 3"
    )
}

#[test]
fn computes_values() {
    let cases = [
        ("%r = sdiv i32 -7, 2", -3),
        ("%r = add i32 2147483647, 1", -2147483648),
        ("%q = getelementptr i32, ptr %p, i64 2 \n %r = load i32, ptr %q", 3),
        ("%r = select i1 true, i32 5, i32 poison", 5),
        (&masked_load(0b1111), 4),
        (&masked_load(0b0111), 0),
    ];
    for (body, expected) in cases {
        assert_eq!(run(body), Ok(Datum::int(32, expected)), "{body}");
    }
}

#[test]
fn broken_flags_and_fresh_memory_are_poison() {
    for body in [
        "%r = add nsw i32 2147483647, 1",
        "%r = shl i32 1, 32",
        "%r = udiv exact i32 7, 2",
        "%s = alloca i32 \n %r = load i32, ptr %s",
    ] {
        assert_eq!(run(body), Ok(Datum::Poison), "{body}");
    }
}

#[test]
fn stops_at_undefined_behaviour() {
    let cases = [
        "%r = udiv i32 1, 0",
        "%r = srem i32 -2147483648, -1",
        "%q = getelementptr i32, ptr %p, i64 4 \n %r = load i32, ptr %q",
        "%q = getelementptr i8, ptr %p, i64 1 \n %r = load i32, ptr %q, align 4",
        "br i1 poison, label %a, label %a \n a: \n %r = add i32 0, 0",
        &masked_load(0b1_1111),
    ];
    for body in cases {
        assert!(matches!(run(body), Err(Trap::Undefined(_))), "{body}");
    }
}

#[test]
fn negative_zero_is_the_lesser() {
    for (name, bits) in [("minimum", 1 << 31), ("maximum", 0)] {
        for zeros in ["float 0.0, float -0.0", "float -0.0, float 0.0"] {
            let body = format!(
                "%x = call float @llvm.{name}.f32({zeros}) \n %r = bitcast float %x to i32"
            );
            assert_eq!(run(&body), Ok(Datum::int(32, bits)), "{body}");
        }
    }
}

#[test]
fn a_call_must_fit_its_callee() {
    for body in [
        "%x = call i32 @byte() \n %r = and i32 %x, 1",
        "%v = call <8 x i32> @llvm.masked.load.v8i32.p0(ptr %p, <8 x i1> splat (i1 true), i32 0)
         %r = extractelement <8 x i32> %v, i64 0",
    ] {
        assert!(run(body).is_err(), "{body}");
    }
}

#[test]
fn what_is_not_modelled_gets_no_value() {
    for body in ["%r = call i32 @llvm.ushl.sat.i32(i32 4, i32 31)", "%r = load i32, ptr @other"] {
        assert!(matches!(run(body), Err(Trap::Unsupported(_))), "{body}");
    }
}
