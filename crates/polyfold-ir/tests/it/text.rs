//! Reading and writing.

use polyfold_ir::{MAX_NESTING, Module};

/// A module that is spelled as the writer spells it.
const SAMPLE: &str = r#"%pair = type { i32, double }

@table = constant [2 x i32] [i32 1, i32 2], align 4

define internal fastcc noundef i32 @"a b"(ptr noalias align 8 %p, <4 x float> %v, i32 %n) #0 personality ptr @rescue {
entry:
  %slot = alloca %pair, align 8
  %field = getelementptr inbounds nuw %pair, ptr %p, i64 1, i32 1
  %x = load atomic volatile double, ptr %field acquire, align 8
  %y = fadd reassoc nsz double %x, 0x3FD5555555555555
  %w = shufflevector <4 x float> %v, <4 x float> poison, <2 x i32> <i32 3, i32 poison>
  %old = atomicrmw add ptr %slot, i32 %n seq_cst, align 4
  switch i32 %old, label %call [
    i32 -1, label %done
  ]

call:
  %got = invoke i32 (i32, ...) @log(i32 signext %n, double %y) [ "deopt"(i32 %n) ] to label %done unwind label %pad

pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught

done:
  %result = phi i32 [ 0, %entry ], [ %got, %call ]
  ret i32 %result, !note !0
}

declare i32 @rescue(...)
declare i32 @log(i32, ...)

attributes #0 = { nofree "target-cpu"="x86-64" }

!0 = !{!"text", i32 4}
"#;

/// Writes a module from its data, rather than from the text that was read.
fn rewritten(text: &str) -> String {
    let mut module: Module = text.parse().unwrap();
    module.functions_mut().iter_mut().for_each(|function| _ = function.attributes_mut());
    module.to_string()
}

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

#[test]
fn an_untouched_module_keeps_its_text() {
    let text = SAMPLE.replace("entry:", "entry:   ; a comment");
    assert_eq!(text.parse::<Module>().unwrap().to_string(), text);
}

#[test]
fn an_edited_function_keeps_every_token() {
    assert_eq!(words(&rewritten(SAMPLE)), words(SAMPLE));
}

#[test]
fn windows_line_ends_and_a_byte_order_mark_change_nothing() {
    let saved = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    assert_eq!(words(&rewritten(&saved)), words(SAMPLE));
}

#[test]
fn errors_have_a_position() {
    let cases = [
        ("define i32 @f() {\n  ret i32 %missing\n}", (2, 11), "missing"),
        ("define void @f() {\n  br label %nowhere\n}", (2, 12), "nowhere"),
        ("define i8 @f(i8 %a) {\n  %a = add i8 1, 1\n  ret i8 %a\n}", (2, 3), "%a"),
    ];
    for (text, position, mentioned) in cases {
        let error = text.parse::<Module>().unwrap_err();
        assert_eq!((error.line, error.column), position, "{error}");
        assert!(error.cause.contains(mentioned), "{error}");
    }
}

#[test]
fn a_use_that_its_definition_does_not_dominate_is_refused() {
    let text = "define i8 @f(i1 %c) {\n br i1 %c, label %a, label %b\na:\n %x = add i8 1, 1\n br label %b\nb:\n ret i8 %x\n}";
    assert_eq!(text.parse::<Module>().unwrap_err().line, 7);
}

#[test]
fn deep_nesting_is_refused() {
    let nested = |depth| {
        format!("@g = global {}i8{} zeroinitializer", "[1 x ".repeat(depth), "]".repeat(depth))
    };
    assert!(nested(MAX_NESTING as usize / 2).parse::<Module>().is_ok());
    assert!(nested(100_000).parse::<Module>().is_err());
}

#[test]
fn damaged_text_is_refused_or_reads_back() {
    let mut random = fastrand::Rng::with_seed(1);
    let tokens: Vec<_> = SAMPLE.split_inclusive([' ', '\n']).collect();
    let mut refused = 0;
    for _ in 0..2000 {
        let mut damaged = tokens.clone();
        let [here, there] = [(); 2].map(|()| random.usize(..tokens.len()));
        match random.u8(..3) {
            0 => _ = damaged.remove(here),
            1 => damaged[here] = tokens[there],
            _ => damaged.truncate(here),
        }
        let text = damaged.concat();
        match text.parse::<Module>() {
            Ok(_) => assert!(rewritten(&text).parse::<Module>().is_ok(), "{text}"),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn inlined_library_code_is_placed_at_its_call() {
    let place = |caller: u32| {
        let text = format!(
            r#"define void @f() {{ ret void, !dbg !0 }}
!0 = !DILocation(line: 844, column: 9, scope: !1, inlinedAt: !{caller})
!1 = distinct !DISubprogram(name: "next", file: !2)
!2 = !DIFile(filename: "library/core/src/iter/range.rs", directory: "/rustc/0")
!3 = !DILocation(line: 7, column: 5, scope: !4)
!4 = distinct !DISubprogram(name: "f", file: !5)
!5 = !DIFile(filename: "src/main.rs", directory: "/app")"#
        );
        let module: Module = text.parse().unwrap();
        let function = &module.functions()[0];
        function.source_location(function.terminator(function.entry())).unwrap().to_string()
    };
    assert_eq!(place(3), "src/main.rs:7:5");
    assert_eq!(place(0), "library/core/src/iter/range.rs:844:9");
}
