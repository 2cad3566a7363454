//! The facts that an instruction implies, their canonical form, and which of them are worth keeping.

use polyfold_ir::{Access, Function, Op, Type, ValueId};

use super::pointer::{furthest, is_into_variable, null_is_valid, underlying_object};
use super::{Fact, FactKind};

impl Fact {
    /// The facts that hold whenever the load, store or call `inst` is reached, in canonical form.
    pub fn implied_by(function: &Function, inst: ValueId) -> Vec<Self> {
        let facts = match function.op(inst) {
            Some(Op::Load { ptr, access }) => of_access(function, *ptr, function.ty(inst), access),
            Some(Op::Store { value, ptr, access }) => {
                of_access(function, *ptr, function.ty(*value), access)
            }
            Some(op) => {
                op.as_call().map(|call| of_call(function, inst, &call.args)).unwrap_or_default()
            }
            None => Vec::new(),
        };
        facts.into_iter().map(|fact| fact.canonical(function)).collect()
    }

    /// Moves the fact to the base of its pointer, as far as it stays true.
    ///
    /// Only offsets that are in bounds are crossed: `getelementptr i8, ptr null, i64 8` is not
    /// null although its base is. An alignment shrinks to what the offsets preserve. A number of
    /// dereferenceable bytes grows by the offset, which must be a constant and not negative.
    pub fn canonical(self, function: &Function) -> Self {
        let Some(pointer) = self.subject else {
            return self;
        };
        match self.kind {
            FactKind::NonNull if !null_is_valid(function, pointer) => {
                Self::new(underlying_object(function, pointer, true), self.kind, 0)
            }
            FactKind::Align => {
                let from = furthest(function, pointer, |from| from.in_bounds);
                Self::new(from.base, self.kind, self.amount.min(from.align))
            }
            FactKind::DereferenceableOrNull if null_is_valid(function, pointer) => self,
            FactKind::Dereferenceable | FactKind::DereferenceableOrNull => {
                let from =
                    furthest(function, pointer, |from| from.in_bounds && from.offset.is_some());
                let total =
                    from.offset.and_then(|offset| self.amount.checked_add(offset.try_into().ok()?));
                total.map_or(self, |total| Self::new(from.base, self.kind, total))
            }
            _ => self,
        }
    }

    /// Whether stating the fact would add nothing, since it is about a variable, whose
    /// declaration says it all, or an attribute of the argument implies it.
    pub(crate) fn is_evident(self, function: &Function) -> bool {
        self.subject.is_some_and(|subject| is_into_variable(function, subject))
            || self.is_on_argument(function)
    }

    pub(super) fn is_on_argument(self, function: &Function) -> bool {
        let attributes = self.subject.and_then(|subject| function.arg_attributes(subject));
        attributes
            .and_then(|attributes| self.kind.amount_in(attributes))
            .is_some_and(|amount| amount >= self.amount)
    }
}

fn of_access(function: &Function, pointer: ValueId, ty: &Type, access: &Access) -> Vec<Fact> {
    let mut facts = Vec::new();
    // A volatile access may go to a device, at any address, so it vouches for no ordinary one.
    if let Some(bytes) = least_size(function, ty).filter(|&bytes| bytes > 0 && !access.volatile) {
        facts.push(Fact::new(pointer, FactKind::Dereferenceable, bytes));
        if !null_is_valid(function, pointer) {
            // Null has no provenance, so no offset from it can be accessed, in bounds or not.
            facts.push(Fact::new(
                underlying_object(function, pointer, false),
                FactKind::NonNull,
                0,
            ));
        }
    }
    let align = access.align.unwrap_or_else(|| function.layout().align(ty));
    facts.extend((align > 1).then(|| Fact::new(pointer, FactKind::Align, align)));
    facts
}

fn least_size(function: &Function, ty: &Type) -> Option<u64> {
    match ty.as_vector() {
        Some(vector) => {
            function.layout().store_size(&Type::vector(vector.element.clone(), vector.lanes))
        }
        None => function.layout().store_size(ty),
    }
}

fn of_call(function: &Function, call: ValueId, args: &[ValueId]) -> Vec<Fact> {
    let only_poisons = |fact: &Fact| matches!(fact.kind, FactKind::NonNull | FactKind::Align);
    let mut facts = Vec::new();
    for (at, &arg) in args.iter().enumerate() {
        let stated = function
            .call_arg_attributes(call, at)
            .flat_map(|list| Fact::from_attributes(arg, list));
        let stated: Vec<_> = stated.collect();
        // A broken `nonnull` or `align` passes poison, which only the other kinds forbid.
        if !stated.iter().all(only_poisons) {
            facts.extend(stated);
        }
    }
    facts.extend(function.call_has(call, "cold").then_some(Fact::COLD));
    facts
}
