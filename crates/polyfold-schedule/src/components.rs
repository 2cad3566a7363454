//! Strongly connected components, in a topological order that otherwise keeps the given one.

use presburger::{Budget, Error};

/// Groups the vertices `0..count` that lie on a cycle of `edges`. Every edge between two groups
/// points forwards, and of the groups that could come next, the one with the least vertex does.
pub(crate) fn ordered_components(
    count: usize,
    edges: impl IntoIterator<Item = (usize, usize)>,
) -> Result<Vec<Vec<usize>>, Error> {
    let mut successors = vec![Vec::new(); count];
    for (from, to) in edges {
        successors[from].push(to);
    }
    let reaches =
        (0..count).map(|start| reachable(&successors, start)).collect::<Result<Vec<_>, _>>()?;
    let precedes = |a: usize, b: usize| reaches[a][b] && !reaches[b][a];
    let mut waiting: Vec<usize> =
        (0..count).map(|b| (0..count).filter(|&a| precedes(a, b)).count()).collect();
    let (mut left, mut groups): (Vec<usize>, _) = ((0..count).collect(), Vec::new());
    while let Some(&first) = left.iter().find(|&&vertex| waiting[vertex] == 0) {
        let group: Vec<usize>;
        (group, left) =
            left.iter().partition(|&&vertex| reaches[first][vertex] && reaches[vertex][first]);
        for &later in left.iter().filter(|&&later| precedes(first, later)) {
            waiting[later] -= group.len();
        }
        groups.push(group);
    }
    Ok(groups)
}

fn reachable(successors: &[Vec<usize>], start: usize) -> Result<Vec<bool>, Error> {
    Budget::charge(successors.len() as u64)?;
    let (mut seen, mut stack) = (vec![false; successors.len()], vec![start]);
    while let Some(vertex) = stack.pop() {
        if !std::mem::replace(&mut seen[vertex], true) {
            stack.extend(&successors[vertex]);
        }
    }
    Ok(seen)
}

#[cfg(test)]
mod tests {
    use super::ordered_components;

    #[test]
    fn cycles_merge_and_edges_point_forwards() {
        let groups = ordered_components(5, [(3, 1), (1, 3), (4, 1), (3, 0)]).unwrap();
        assert_eq!(groups, [vec![2], vec![4], vec![1, 3], vec![0]]);
    }
}
