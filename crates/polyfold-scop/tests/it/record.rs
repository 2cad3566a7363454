//! Records what a region really does when its function is interpreted.

use std::collections::HashMap;

use polyfold_ir::{BlockId, Cfg, Datum, Dominators, Function, Loops, Observer, Op, ValueId};
use polyfold_scop::Scop;

/// One run of a block.
pub(crate) struct Visit {
    pub(crate) block: BlockId,
    pub(crate) counters: Vec<i64>,
    /// The latest value of each integer and pointer at the block's end.
    pub(crate) values: HashMap<ValueId, i64>,
}

/// Some bytes that an instruction touched.
pub(crate) struct Touch {
    pub(crate) inst: ValueId,
    pub(crate) counters: Vec<i64>,
    pub(crate) is_write: bool,
    /// The first byte, unless it is in a global.
    pub(crate) address: Option<i64>,
    pub(crate) bytes: i64,
}

/// The first run of a region.
#[derive(Default)]
pub(crate) struct Record {
    /// The visits in order. The first is to the entry.
    pub(crate) visits: Vec<Visit>,
    pub(crate) touches: Vec<Touch>,
    /// The first value that each instruction of the region had.
    pub(crate) first_values: HashMap<ValueId, i64>,
    pub(crate) exit: Option<(BlockId, BlockId)>,
}

pub(crate) struct Recorder<'a> {
    function: &'a Function,
    scop: &'a Scop,
    loops: Loops,
    values: HashMap<ValueId, i64>,
    counters: HashMap<BlockId, i64>,
    pub(crate) record: Record,
}

/// Returns an integer as signed, a truth value as 0 or 1, and a pointer as its address.
pub(crate) fn number(datum: &Datum) -> Option<i64> {
    match datum {
        Datum::Int(int) if int.bits() == 1 => Some(int.is_one().into()),
        Datum::Int(int) => int.to_i64(),
        Datum::Pointer(pointer) => Some(pointer.address() as i64),
        _ => None,
    }
}

/// Returns a value that is a constant or is among `values`.
pub(crate) fn lookup(
    function: &Function,
    values: &HashMap<ValueId, i64>,
    value: ValueId,
) -> Option<i64> {
    let constant = function.as_int(value).and_then(|int| number(&int.clone().into()));
    constant.or(values.get(&value).copied())
}

impl<'a> Recorder<'a> {
    pub(crate) fn new(function: &'a Function, scop: &'a Scop, args: &[Datum]) -> Self {
        let cfg = Cfg::new(function);
        Recorder {
            function,
            scop,
            loops: Loops::new(function, &cfg, &Dominators::new(function, &cfg)),
            values: function
                .args()
                .zip(args)
                .filter_map(|(arg, datum)| Some((arg, number(datum)?)))
                .collect(),
            counters: HashMap::new(),
            record: Record::default(),
        }
    }

    fn leave(&mut self, block: BlockId) {
        let (function, region) = (self.function, &self.scop.region);
        let around = region.loops.iter().filter(|&&id| self.loops.contains(id, block));
        let counters = Vec::from_iter(around.map(|&id| self.counters[&self.loops[id].header]));
        let value = |value| lookup(function, &self.values, value);
        let size = |value| function.layout().store_size(function.ty(value)).map(|size| size as i64);
        for &inst in function.insts(block).iter().filter(|_| block != region.entry) {
            let args = function.operands(inst);
            let touched = match (function.op(inst), function.intrinsic(inst)) {
                (Some(&Op::Load { ptr, .. }), _) => vec![(ptr, false, size(inst))],
                (Some(&Op::Store { ptr, value, .. }), _) => vec![(ptr, true, size(value))],
                (_, Some("memset")) => vec![(args[0], true, value(args[2]))],
                (_, Some("memcpy" | "memmove")) => {
                    vec![(args[1], false, value(args[2])), (args[0], true, value(args[2]))]
                }
                _ => Vec::new(),
            };
            for (ptr, is_write, bytes) in touched {
                let (counters, bytes) = (counters.clone(), bytes.expect("the length is known"));
                self.record.touches.push(Touch {
                    inst,
                    counters,
                    is_write,
                    address: value(ptr),
                    bytes,
                });
            }
        }
        self.record.visits.push(Visit { block, counters, values: self.values.clone() });
    }

    fn is_inside(&self) -> bool {
        !self.record.visits.is_empty() && self.record.exit.is_none()
    }
}

impl Observer for Recorder<'_> {
    fn enter(&mut self, function: &Function, from: Option<BlockId>, block: BlockId) {
        let Some(from) = from.filter(|_| std::ptr::eq(function, self.function)) else {
            return;
        };
        if !self.is_inside() && (from != self.scop.region.entry || self.record.exit.is_some()) {
            return;
        }
        self.leave(from);
        if !self.scop.region.blocks.contains(&block) {
            self.record.exit = Some((from, block));
        } else if let Some(id) = self.loops.with_header(block) {
            let counter = self.counters.entry(block).or_default();
            *counter = if self.loops.contains(id, from) { *counter + 1 } else { 0 };
        }
    }

    fn compute(&mut self, function: &Function, inst: ValueId, result: &Datum) {
        if !std::ptr::eq(function, self.function) {
            return;
        }
        let Some(number) = number(result) else {
            self.values.remove(&inst);
            return;
        };
        self.values.insert(inst, number);
        if self.is_inside() {
            self.record.first_values.entry(inst).or_insert(number);
        }
    }
}
