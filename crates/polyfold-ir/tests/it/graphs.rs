//! Dominators, loops and SSA repair on random graphs, against their definitions.

use std::collections::BTreeSet;

use fastrand::Rng;
use polyfold_ir::{
    BlockId, Cfg, Datum, Dominators, Function, Int, Interpreter, Loops, Module, Observer, ValueId,
};

/// Returns a function whose block `bK` branches on bit `K` of its argument. `%v` is defined in the
/// entry, and each block uses it.
fn random_module(random: &mut Rng) -> Module {
    let count = random.usize(2..10);
    let mut text =
        String::from("define void @f(i16 %bits) {\nentry:\n %v = add i8 100, 0\n br label %b0\n");
    for block in 0..count {
        let [yes, no] = [(); 2].map(|()| random.usize(..=count));
        text += &format!(
            "b{block}:\n %use{block} = add i8 %v, 0\n %s{block} = lshr i16 %bits, {block}\n \
             %c{block} = trunc i16 %s{block} to i1\n br i1 %c{block}, label %b{yes}, label %b{no}\n"
        );
    }
    format!("{text}b{count}:\n ret void\n}}").parse().unwrap()
}

fn reachable(function: &Function, from: BlockId, avoiding: Option<BlockId>) -> BTreeSet<BlockId> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![from]);
    while let Some(block) = pending.pop() {
        if Some(block) != avoiding && seen.insert(block) {
            pending.extend(function.successors(block));
        }
    }
    seen
}

#[test]
fn dominators_and_loops_match_their_definitions() {
    let mut random = Rng::with_seed(2);
    for _ in 0..500 {
        let module = random_module(&mut random);
        let function = &module.functions()[0];
        let cfg = Cfg::new(function);
        let dominators = Dominators::new(function, &cfg);
        let loops = Loops::new(function, &cfg, &dominators);
        let live = reachable(function, function.entry(), None);
        for &header in &live {
            let dominated = &live - &reachable(function, function.entry(), Some(header));
            assert!(
                live.iter()
                    .all(|block| dominators.dominates(header, *block) == dominated.contains(block)),
                "{function}"
            );

            let latches: Vec<_> = dominated
                .iter()
                .filter(|&&block| function.successors(block).contains(&header))
                .collect();
            let leads_back = |block| {
                latches.iter().any(|latch| reachable(function, block, Some(header)).contains(latch))
            };
            let body = live.iter().copied().filter(|&block| block == header || leads_back(block));
            let found = loops
                .with_header(header)
                .map(|id| loops[id].blocks.iter().copied().collect::<BTreeSet<_>>());
            assert_eq!(found, (!latches.is_empty()).then(|| body.collect()), "{function}");
        }
    }
}

/// Checks that each use sees the definition that ran last.
struct LastDefinition<'a> {
    copies: &'a [(BlockId, ValueId)],
    expected: Datum,
}

impl Observer for LastDefinition<'_> {
    fn enter(&mut self, function: &Function, from: Option<BlockId>, _: BlockId) {
        if let Some(&(_, copy)) = self.copies.iter().find(|(block, _)| Some(*block) == from) {
            self.expected = function.as_int(copy).unwrap().clone().into();
        }
    }

    fn compute(&mut self, function: &Function, inst: ValueId, result: &Datum) {
        if function.value_name(inst).is_some_and(|name| name.starts_with("use")) {
            assert_eq!(*result, self.expected, "{function}");
        }
    }
}

#[test]
fn each_use_gets_the_nearest_definition() {
    let mut random = Rng::with_seed(3);
    for _ in 0..300 {
        let module = random_module(&mut random);
        let mut function = module.functions()[0].clone();
        let mut copies = Vec::new();
        for &block in module.functions()[0].blocks()[1..].iter().filter(|_| random.u8(..3) == 0) {
            let end = function.split_block(function.terminator(block), "copy");
            copies.push((end, function.int(Int::new(8, copies.len() as i128))));
        }
        function.merge_definitions(&[(function.value_named("v").unwrap(), copies.clone())].into());
        function.verify().unwrap();
        for _ in 0..8 {
            let mut interpreter = Interpreter::new(&module);
            interpreter.set_fuel(100);
            let mut observer = LastDefinition { copies: &copies, expected: Datum::int(8, 100) };
            let outcome =
                interpreter.run(&function, &[Datum::int(16, random.u16(..).into())], &mut observer);
            assert!(matches!(outcome, Ok(_) | Err(polyfold_ir::Trap::OutOfFuel)), "{outcome:?}");
        }
    }
}
