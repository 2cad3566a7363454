//! One run of a statement: its scalar reads, derived values, instructions, branches and scalar writes.

use hashbrown::HashMap;
use polyfold_ir::{Flags, Inst, Op, ValueId};
use polyfold_scop::{Access, Branching, Role, Statement};

use super::Emitter;
use crate::nest::{Instance, Place, Speculation, Target};

/// The attributes of a call that unforeseen operands could belie.
const PROMISES: [&str; 7] = [
    "noundef",
    "range",
    "nofpclass",
    "nonnull",
    "align",
    "dereferenceable",
    "dereferenceable_or_null",
];

/// A statement that is being emitted.
pub(super) struct Run<'r> {
    pub(super) statement: &'r Statement,
    places: &'r [Place],
    /// The new values that stand for old ones.
    pub(super) values: HashMap<ValueId, ValueId>,
    /// What each PHI after the branches receives.
    pub(super) merged: HashMap<ValueId, ValueId>,
    pub(super) speculation: &'r Speculation,
    /// The conjunction of a condition with each outcome of a test that has been needed.
    pub(super) conditions: HashMap<(Option<ValueId>, ValueId, bool), ValueId>,
    /// New values that are zero wherever a condition fails, each with that condition.
    pub(super) zeros: Vec<(ValueId, ValueId)>,
    /// The old operations whose copies a fence keeps in their branch.
    pub(super) pinned: Vec<ValueId>,
}

impl<'r> Run<'r> {
    fn accesses(&self) -> impl Iterator<Item = (&'r Access, &'r Place)> + use<'r> {
        self.statement.accesses.iter().zip(self.places)
    }

    /// Returns the PHIs after the branches that the statement writes.
    pub(super) fn merges(&self) -> impl Iterator<Item = ValueId> + use<'r> {
        self.accesses().filter_map(|(access, _)| match access.role {
            Role::Merge(phi) => Some(phi),
            _ => None,
        })
    }
}

/// Removes the flags and attributes by which unforeseen operands would make poison.
pub(super) fn drop_promises(inst: &mut Inst) {
    inst.flags &= Flags::FAST - Flags::NNAN - Flags::NINF;
    if let Op::Call(call) = &mut inst.op {
        for attributes in call.arg_attributes.iter_mut().chain([&mut call.result_attributes]) {
            PROMISES.into_iter().for_each(|name| attributes.remove(name));
        }
    }
}

impl Emitter<'_> {
    pub(super) fn instance(&mut self, instance: &Instance) {
        let statement = &self.scop.statements[instance.statement];
        let mut run = Run {
            statement,
            places: &instance.places,
            values: HashMap::new(),
            merged: HashMap::new(),
            speculation: &self.nest.speculations[instance.statement],
            conditions: HashMap::new(),
            zeros: Vec::new(),
            pinned: Vec::new(),
        };
        let location = self.b.location.clone();
        for (access, place) in run.accesses().filter(|(access, _)| !access.is_write()) {
            if let Role::Scalar(value) = access.role {
                run.values.insert(value, self.read(place));
            }
        }
        for (derived, poly) in statement.derived.iter().zip(&instance.derived) {
            if let Some(row) = self.derived_row(poly) {
                run.values.insert(derived.value, row);
                continue;
            }
            let (number, ty) = (self.integer(poly), self.old.ty(derived.value));
            let value = match derived.base {
                Some(base) => self.advance(self.operand(&run, base), number),
                None => self.b.resize(
                    number,
                    ty.int_bits().expect("a derived value without a base is an integer"),
                    true,
                ),
            };
            run.values.insert(derived.value, value);
        }
        statement.instructions.iter().for_each(|&inst| self.instruction(&mut run, inst));
        match &statement.branching {
            Some(Branching { gate: Some(gate), kept, .. }) => self.pass_gate(&mut run, *gate, kept),
            Some(branching) if self.lanes.is_some() => self.mask_branches(&mut run, branching),
            Some(branching) => self.conditional(|this| this.copy_branches(&mut run, branching)),
            None => {}
        }
        for (access, place) in run.accesses().filter(|(access, _)| access.is_write()) {
            match access.role {
                Role::Scalar(value) => self.write(place, self.operand(&run, value)),
                Role::Merge(phi) => self.write(place, run.merged[&phi]),
                Role::Instruction(_) => {}
            }
        }
        self.b.location = location;
    }

    pub(super) fn operand(&self, run: &Run<'_>, value: ValueId) -> ValueId {
        run.values.get(&value).copied().unwrap_or_else(|| self.invariant(value))
    }

    /// Returns an instruction of the original, without the metadata that a new order may belie.
    pub(super) fn copy_of(&self, old: ValueId) -> Inst {
        let mut inst = self.old.inst(old).expect("the model names an instruction").clone();
        inst.metadata.retain(|(kind, _)| ["dbg", "fpmath", "prof"].contains(&kind.as_str()));
        if self.nest.regrouped.contains(&old) {
            drop_promises(&mut inst);
        }
        inst
    }

    pub(super) fn instruction(&mut self, run: &mut Run<'_>, old: ValueId) {
        let mut inst = self.copy_of(old);
        inst.op.map_operands(|operand| self.operand(run, operand));
        if let Some(location) = inst.attachment("dbg") {
            self.b.location = Some(location.clone());
        }
        let ty = self.old.ty(old);
        let own: Vec<_> =
            run.accesses().filter(|(access, _)| access.role == Role::Instruction(old)).collect();
        // A pointer that is chosen by data may lie in any of several arrays.
        let array = own.first().filter(|_| own.len() == 1).map(|(access, _)| access.array);
        let new = match (&inst.op, own.first()) {
            (Op::Load { ptr, access: how }, Some((_, Place { target: Target::Operand, .. }))) => {
                self.load_at(
                    array,
                    ty.clone(),
                    *ptr,
                    how.align.unwrap_or(self.old.layout().align(ty)),
                )
            }
            (Op::Load { .. }, Some((_, place))) => self.read(place),
            (Op::Store { value, .. }, Some((_, place)))
                if !matches!(place.target, Target::Operand) =>
            {
                return self.write(place, *value);
            }
            _ => {
                let runs = self.shield(run, old, &mut inst);
                let new = self.widen(old, inst);
                let new = self.keep_unpaired(old, new);
                run.zeros.extend(runs.map(|runs| (new, runs)));
                own.iter()
                    .filter(|(access, _)| access.is_write())
                    .for_each(|(access, _)| self.clobber(access.array));
                array.map_or(new, |array| self.annotate(new, array))
            }
        };
        run.values.insert(old, new);
    }

    fn read(&mut self, place: &Place) -> ValueId {
        match &place.target {
            Target::Slot(slot) => self.read_slot(*slot),
            Target::Element(element) => self.value_where(&place.when, |this| this.load(element)),
            Target::Operand => unreachable!("a scalar has no operand"),
        }
    }

    fn write(&mut self, place: &Place, value: ValueId) {
        self.run_where(&place.when, |this| match &place.target {
            Target::Slot(slot) => this.write_slot(*slot, value),
            Target::Element(element) => _ = this.store(element, value),
            Target::Operand => unreachable!("a scalar has no operand"),
        });
    }
}
