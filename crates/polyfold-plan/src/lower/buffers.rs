//! Sends accesses to their buffers.
//!
//! A cell is a counter's distance from the start of its tile. As a subscript that would be a
//! remainder, which hides that neighbouring iterations touch neighbouring cells. So each statement
//! gets its cells as further coordinates, and the loops pass `j - 32 * tile` for them.

use polyfold_codegen::Program;
use polyfold_schedule::code::{Code, Expr};
use polyfold_scop::{Access, Array, ArrayId, ArrayKind, Formula, Scop, Statement};
use presburger::{Aff, Dim, DimKind, Error, Id, Tuple};

use super::{Site, Store, Tree};
use crate::profile::map_to;
use crate::storage::Window;

/// Returns the program that runs `code`, which was generated from `tree`.
pub(crate) fn program(original: &Scop, tree: &Tree, mut code: Code) -> Result<Program, Error> {
    let mut scop = Scop { statements: Vec::new(), ..original.clone() };
    let mut arrays = Vec::new();
    for (index, Store { buffer, copied_for, strip }) in tree.stores.iter().enumerate() {
        let mut sizes: Vec<u32> = buffer.windows.iter().map(|window| window.size).collect();
        if let (Some(strip), &[rows, columns]) = (*strip, &sizes[..]) {
            sizes = vec![columns / strip, rows, strip];
        }
        let sizes = sizes.into_iter().map(|size| Some(Formula::Constant(size.into()))).collect();
        let Some(reader) = copied_for.map(|site| &tree.sites[site]) else {
            let array = Array { sizes, ..original.array(buffer.array).clone() };
            if arrays.contains(&buffer.array) {
                let id = Id::from(format!("{}_part{index}", array.id.name()));
                arrays.push(scop.add_array(Array { id, ..array }));
            } else {
                scop.arrays[buffer.array.0] = array;
                arrays.push(buffer.array);
            }
            continue;
        };
        let &(read, _) =
            reader.redirected.iter().find(|(_, own)| *own == index).expect("a copy is read");
        let like = reader.statement.accesses[read].role.value();
        let source = original.array(buffer.array);
        let id = Id::from(format!("{}_panel{index}", source.id.name()));
        arrays.push(scop.add_array(Array {
            id,
            kind: ArrayKind::Temporary { like },
            sizes,
            ..source.clone()
        }));
    }
    for (index, site) in tree.sites.iter().enumerate() {
        let mut id = site.statement.id.clone();
        if tree.sites[..index].iter().any(|earlier| earlier.statement.id == id) {
            id = Id::from(format!("{}_part{index}", id.name()));
        }
        let statement = redirected(&scop, tree, &arrays, site, id)?;
        scop.statements.push(statement);
    }
    call_sites(&mut code, tree, &scop, None);
    let mut program = Program::new(scop, code);
    program.private = tree
        .stores
        .iter()
        .zip(arrays)
        .filter(|(store, _)| store.buffer.is_private)
        .map(|(_, array)| array)
        .collect();
    Ok(program)
}

/// Returns the windows whose cells are the further coordinates of a site.
fn windows(tree: &Tree, site: &Site) -> Vec<Window> {
    let mut windows: Vec<Window> = site
        .redirected
        .iter()
        .flat_map(|&(_, buffer)| tree.stores[buffer].buffer.windows.clone())
        .collect();
    windows.sort_by_key(|window| window.member);
    windows.dedup_by_key(|window| window.member);
    windows
}

fn redirected(
    scop: &Scop,
    tree: &Tree,
    arrays: &[ArrayId],
    site: &Site,
    id: Id,
) -> Result<Statement, Error> {
    let (windows, depth) = (windows(tree, site), site.statement.loops.len());
    let tuple = Tuple::named(id.clone(), depth + windows.len());
    let domain =
        site.statement.domain.add_dims(DimKind::Set, windows.len())?.with_tuple(tuple.clone())?;
    let mut statement = Statement { id, domain, ..site.statement.clone() };
    for access in &mut statement.accesses {
        access.relation = access
            .relation
            .add_dims(DimKind::In, windows.len())?
            .with_domain_tuple(tuple.clone())?;
    }
    for &(access, buffer) in &site.redirected {
        let Access { kind, role, relation, .. } = &statement.accesses[access];
        let cell = |own: &Window| {
            let position = windows.iter().take_while(|window| window.member != own.member).count();
            Aff::var(statement.domain.space(), Dim::set(depth + position))
        };
        let store = &tree.stores[buffer];
        let mut cells = store.buffer.windows.iter().map(cell).collect::<Result<Vec<_>, _>>()?;
        if let (Some(strip), [row, column]) = (store.strip, &cells[..]) {
            cells = vec![column.scale_down(strip)?.floor(), row.clone(), column.modulo(strip)?];
        }
        let elements = Tuple::named(scop.array(arrays[buffer]).id.clone(), cells.len());
        statement.accesses[access] = Access::element(
            arrays[buffer],
            *kind,
            *role,
            map_to(&relation.domain()?, elements, &cells)?,
        );
    }
    Ok(statement)
}

/// Removes the marks, and makes each call one of its site's statement. `site` is the enclosing mark.
fn call_sites(code: &mut Code, tree: &Tree, scop: &Scop, site: Option<(usize, &[Expr])>) {
    match code {
        Code::Mark { id, members, body } => {
            call_sites(body, tree, scop, id.data::<usize>().map(|&index| (index, &members[..])));
            *code = std::mem::replace(body, Code::Block(Vec::new()));
        }
        Code::Call { name, args } => {
            let (index, members) = site.expect("every leaf is marked");
            *name = scop.statements[index].id.clone();
            for Window { counter, member, size } in windows(tree, &tree.sites[index]) {
                args.push(
                    args[counter].clone() - members[member].clone() * Expr::from(i64::from(size)),
                );
            }
        }
        _ => code.children_mut().into_iter().for_each(|child| call_sites(child, tree, scop, site)),
    }
    if let Code::Block(parts) = code {
        *code = Code::block(std::mem::take(parts));
    }
}
