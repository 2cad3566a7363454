//! Inputs of any size. Each grows in one respect only.

fn repeat(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

fn function(name: &str, body: &str) -> String {
    let parameters = "i64 %n, ptr noalias %A, ptr noalias %B, ptr %flag";
    format!("define void @{name}({parameters}) {{\nentry:\n{body}  ret void\n}}\n")
}

/// A loop of `%NAME` from 0 to `%n`.
fn counted(name: &str, body: &str) -> String {
    format!(
        "  br label %{name}.before
{name}.before:
  br label %{name}.loop
{name}.loop:
  %{name} = phi i64 [ 0, %{name}.before ], [ %{name}.next, %{name}.latch ]
{body}  br label %{name}.latch
{name}.latch:
  %{name}.next = add nsw i64 %{name}, 1
  %{name}.more = icmp slt i64 %{name}.next, %n
  br i1 %{name}.more, label %{name}.loop, label %{name}.done
{name}.done:
"
    )
}

/// `A[row][column] += B[row][column]`
fn update(k: usize, row: &str, column: &str) -> String {
    format!(
        "  %to{k} = getelementptr inbounds [4000 x double], ptr %A, i64 {row}, i64 {column}
  %from{k} = getelementptr inbounds [4000 x double], ptr %B, i64 {row}, i64 {column}
  %a{k} = load double, ptr %to{k}, align 8
  %b{k} = load double, ptr %from{k}, align 8
  %sum{k} = fadd double %a{k}, %b{k}
  store double %sum{k}, ptr %to{k}, align 8
"
    )
}

/// No region holds this, so it keeps its neighbours apart.
const BARRIER: &str = "  store volatile i8 0, ptr %flag\n";

/// A nest that walks down columns, and so is rewritten.
fn nest(k: usize) -> String {
    let body = update(k, &format!("%j{k}"), &format!("%i{k}"));
    counted(&format!("i{k}"), &counted(&format!("j{k}"), &body)) + BARRIER
}

/// Two blocks without a loop.
fn branch(k: usize) -> String {
    format!(
        "  %test{k} = icmp sgt i64 %n, {k}
  br i1 %test{k}, label %then{k}, label %join{k}
then{k}:
{}  br label %join{k}
join{k}:
",
        update(k, "%n", &k.to_string())
    )
}

pub(super) fn functions(count: usize) -> String {
    repeat(count, |k| function(&format!("f{k}"), &nest(0)))
}

pub(super) fn blocks(count: usize) -> String {
    function("f", &(repeat(count / 2, branch) + &nest(count)))
}

pub(super) fn kept_loops(count: usize) -> String {
    let each = |k| counted(&format!("i{k}"), &update(k, "0", &format!("%i{k}"))) + BARRIER;
    function("f", &repeat(count, each))
}

pub(super) fn rewritten_nests(count: usize) -> String {
    function("f", &repeat(count, nest))
}

/// Loops inside one outer loop, each on a row of its own.
pub(super) fn statements(count: usize) -> String {
    let each = |k: usize| counted(&format!("j{k}"), &update(k, &k.to_string(), &format!("%j{k}")));
    function("f", &counted("i", &repeat(count, each)))
}

pub(super) fn kilobytes_without_loops(count: usize) -> String {
    let body = repeat(30, branch);
    repeat(1000 * count / function("f", &body).len(), |k| function(&format!("f{k}"), &body))
}

/// A script for the calculator, on a row of triangles.
pub(super) fn disjuncts(count: usize) -> String {
    let triangles =
        repeat(count, |k| format!("[i, j] : {} <= i and 0 <= j <= {} - i; ", 9 * k, 9 * k + 5));
    format!("S := {{ {triangles} }};\ncoalesce ((S - {{ [i, 2] }}) * {{ [i, j] : j <= 4 }});\n")
}

/// A script for the calculator, on a chain of maps.
pub(super) fn spaces(count: usize) -> String {
    let links = repeat(count, |k| format!("S{k}[i] -> S{}[i + 1] : i >= 0; ", k + 1));
    format!("M := {{ {links} }};\n(M . M) + (M^-1) - M;\n")
}
