//! Writes the address of an element, for each way to hold a matrix.

use super::write::Writer;
use super::{ARRAYS, Element, Idiom, Index, LANES, Number, ROW, Record, Rows, VARIABLES};

impl Writer<'_> {
    /// Defines the objects on the stack, and the sizes that are loaded only once.
    pub(super) fn prologue(&mut self) {
        let (number, ty) = (self.nest.number, self.index_type());
        if self.nest.has_messages {
            self.out.line(format!("%message = alloca {}", self.offset_type()));
        }
        match self.nest.idiom {
            Some(Idiom::Lanes) => self.out.line(format!("%lanes = alloca [{LANES} x {number}]")),
            // As around a call of OpenMP's runtime, `m` is loaded twice. It changes if `n` is 4.
            Some(Idiom::Collapse) => self.out.line(format!(
                "%shared = getelementptr {ty}, ptr %sizes, i8 1
  %once = load {ty}, ptr %shared
  %changes = icmp eq {ty} %n, 4
  %changed = select i1 %changes, {ty} %stride, {ty} %once
  store {ty} %changed, ptr %shared
  %again = load {ty}, ptr %shared"
            )),
            _ => {}
        }
    }

    pub(super) fn lane(&mut self, lane: &Index) -> String {
        let (number, ty, lane) = (self.nest.number, self.offset_type(), self.index(lane));
        let lane = self.offset(lane);
        self.out.define(format!("getelementptr inbounds {number}, ptr %lanes, {ty} {lane}"))
    }

    pub(super) fn address(&mut self, Element { array: at, subscripts }: &Element) -> String {
        let (array, base) = (self.nest.arrays[*at], self.values[VARIABLES + at].clone());
        let (element, ty) = (array.element, self.offset_type());
        let [row, column] = subscripts.each_ref().map(|subscript| self.index(subscript));
        let limit = format!("%{}.len", ARRAYS[*at]);
        let (length, column) = match array.rows {
            Rows::Listed(record) => {
                let [row, column] = [row, column].map(|subscript| self.offset(subscript));
                let (start, length) = self.row(*at, record, &row);
                if let (Some(length), true) = (length, array.is_checked) {
                    self.check(&column, &length);
                }
                return (self.out).define(format!(
                    "getelementptr inbounds {element}, ptr {start}, {ty} {column}"
                ));
            }
            Rows::Typed if !array.is_checked => {
                let [row, column] = [row, column].map(|subscript| self.offset(subscript));
                return self.out.define(format!(
                    "getelementptr inbounds [{ROW} x {element}], ptr {base}, {ty} {row}, {ty} {column}"
                ));
            }
            Rows::Typed | Rows::Bytes => (ROW.to_string(), column),
            Rows::Flat(name) => (format!("%{name}"), column),
            Rows::Turned => ("%stride".into(), self.arithmetic("mul", &column, "%m")),
            Rows::Packed => (self.arithmetic("add", &row, "1"), column),
            Rows::Strided | Rows::ByteStrided => {
                let [down, across] = ["2", "3"].map(|field| self.size_at("i8", field));
                (down, self.arithmetic("mul", &column, &across))
            }
        };
        let mut start = self.arithmetic("mul", &row, &length);
        if let Rows::Packed = array.rows {
            start = self.arithmetic("div", &start, "2");
        }
        let flat = self.arithmetic("add", &start, &column);
        let flat = self.offset(flat);
        if let Rows::ByteStrided = array.rows {
            return self.out.define(format!("getelementptr i8, ptr {base}, {ty} {flat}"));
        }
        if array.is_checked {
            self.check(&flat, &limit);
        }
        if let Rows::Bytes = array.rows {
            let bytes = self.out.define(format!("mul {ty} {flat}, {}", element.bits() / 8));
            return self.out.define(format!("getelementptr i8, ptr {base}, {ty} {bytes}"));
        }
        self.out.define(format!("getelementptr inbounds {element}, ptr {base}, {ty} {flat}"))
    }

    /// Loads a row from a table: its pointer, and its length if the record has one.
    fn row(&mut self, at: usize, record: Record, row: &str) -> (String, Option<String>) {
        let (array, table) = (self.nest.arrays[at], self.values[VARIABLES + at].clone());
        if array.checks_table() {
            self.check(row, &format!("%{}.len", ARRAYS[at]));
        }
        let bytes = record.bytes();
        let entry =
            self.out.define(format!("getelementptr [{bytes} x i8], ptr {table}, i64 {row}"));
        let mut field = |ty: &str, offset: usize| {
            let place = self.out.define(format!("getelementptr i8, ptr {entry}, i64 {offset}"));
            self.out.define(format!("load {ty}, ptr {place}"))
        };
        let start = field("ptr", record.pointer());
        let length = match record {
            Record::Pointer => None,
            Record::Slice => Some(field("i64", 16)),
            Record::Vector => {
                let ends = [field("ptr", 8), start.clone()];
                let [end, begin] =
                    ends.map(|it| self.out.define(format!("ptrtoint ptr {it} to i64")));
                let bytes = self.out.define(format!("sub i64 {end}, {begin}"));
                Some(
                    self.out
                        .define(format!("sdiv exact i64 {bytes}, {}", array.element.bits() / 8)),
                )
            }
        };
        (start, length)
    }

    /// Returns the length of a row as an index; `n` if the array does not store one.
    pub(super) fn row_length(&mut self, at: usize, row: &Index) -> String {
        let Rows::Listed(record @ (Record::Slice | Record::Vector)) = self.nest.arrays[at].rows
        else {
            return "%n".into();
        };
        let row = self.index(row);
        let row = self.offset(row);
        let length = self.row(at, record, &row).1.expect("the record has a length");
        self.convert(length, Number::Int(64), self.index_type(), true)
    }

    /// Loads one of the indices at `sizes`.
    pub(super) fn size_at(&mut self, position_type: &str, position: &str) -> String {
        let ty = self.index_type();
        let place =
            self.out.define(format!("getelementptr {ty}, ptr %sizes, {position_type} {position}"));
        self.out.define(format!("load {ty}, ptr {place}"))
    }

    /// Panics unless an offset is below a limit.
    fn check(&mut self, offset: &str, limit: &str) {
        let mut fits =
            self.out.define(format!("icmp ult {} {offset}, {limit}", self.offset_type()));
        if self.nest.freezes_checks {
            fits = self.out.define(format!("freeze i1 {fits}"));
        }
        if self.nest.idiom == Some(Idiom::Assertion) {
            let (ty, callee) =
                (self.offset_type().to_string(), "@_RNv4core9panicking18panic_bounds_check");
            return self.panic_unless(&fits, callee, &[[&ty, offset], [&ty, limit]]);
        }
        if !self.nest.has_messages {
            return self.panic_unless(&fits, "@panic", &[]);
        }
        let markers = ["start", "end"].map(|end| format!("void @llvm.lifetime.{end}.p0"));
        self.out.line(format!("call {}(ptr %message)", markers[0]));
        self.out.line(format!("store {} {offset}, ptr %message", self.offset_type()));
        self.panic_unless(&fits, "@panic_with", &[["ptr", "%message"]]);
        self.out.line(format!("call {}(ptr %message)", markers[1]));
        self.declarations.extend(markers.map(|marker| format!("{marker}(ptr)")));
    }

    /// Each argument is a type and a value.
    pub(super) fn panic_unless(&mut self, holds: &str, callee: &str, arguments: &[[&str; 2]]) {
        let [inside, outside] = ["inside", "outside"].map(|stem| self.out.fresh(stem));
        self.out.line(format!("br i1 {holds}, label %{inside}, label %{outside}"));
        self.out.begin(&outside);
        let types = Vec::from_iter(arguments.iter().map(|it| it[0])).join(", ");
        let arguments = Vec::from_iter(arguments.iter().map(|it| it.join(" "))).join(", ");
        self.out.line(format!("call void {callee}({arguments})\n  unreachable"));
        self.declarations.insert(format!("void {callee}({types}) noreturn"));
        self.out.begin(&inside);
    }
}
