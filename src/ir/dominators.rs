//! The dominator tree of a graph, by Lengauer and Tarjan's algorithm with simple path compression.

use super::PostOrder;

const NONE: usize = usize::MAX;

pub struct Dominators {
    /// For each node, the positions that it and those it dominates take in a walk of the tree. Empty if unreachable.
    subtrees: Vec<std::ops::Range<usize>>,
}

/// The edges of a graph, grouped by one of their ends.
pub struct Neighbours {
    starts: Vec<usize>,
    others: Vec<usize>,
}

impl Neighbours {
    pub fn new(nodes: usize, edges: impl Iterator<Item = (usize, usize)> + Clone) -> Self {
        let mut starts = vec![0; nodes + 2];
        edges.clone().for_each(|(own, _)| starts[own + 2] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut others = vec![0; starts[nodes + 1]];
        for (own, other) in edges {
            others[starts[own + 1]] = other;
            starts[own + 1] += 1;
        }
        Self { starts, others }
    }

    pub fn of(&self, node: usize) -> &[usize] {
        &self.others[self.starts[node]..self.starts[node + 1]]
    }
}

impl Dominators {
    pub fn new(nodes: usize, edges: &[(usize, usize)], entry: usize) -> Self {
        // From here on, a node is known by its number in the order of a depth-first search.
        let successors = Neighbours::new(nodes, edges.iter().copied());
        let (mut numbers, mut parents) = (vec![NONE; nodes], Vec::with_capacity(nodes));
        PostOrder::from((entry, 0)).run(|(node, parent), next| {
            if numbers[node] == NONE {
                let number = parents.len();
                numbers[node] = number;
                parents.push(parent);
                next.follow(successors.of(node).iter().map(|&successor| (successor, number)));
            }
            false
        });
        let reached = edges.iter().filter(|&&(from, _)| numbers[from] != NONE);
        let predecessors = Neighbours::new(parents.len(), reached.map(|&(from, to)| (numbers[to], numbers[from])));
        let dominators = immediate_dominators(&parents, &predecessors);

        let mut sizes = vec![1; parents.len()];
        (1..parents.len()).rev().for_each(|node| sizes[dominators[node]] += sizes[node]);
        let (mut starts, mut next_child) = (vec![0; parents.len()], vec![1; parents.len()]);
        for node in 1..parents.len() {
            starts[node] = next_child[dominators[node]];
            next_child[dominators[node]] += sizes[node];
            next_child[node] = starts[node] + 1;
        }
        let subtree =
            |number: usize| if number == NONE { 0..0 } else { starts[number]..starts[number] + sizes[number] };
        Self { subtrees: numbers.into_iter().map(subtree).collect() }
    }

    pub fn is_reachable(&self, node: usize) -> bool {
        !self.subtrees[node].is_empty()
    }

    /// Whether every path from the entry to `node` passes through `dominator`, as holds if there is no such path.
    #[inline]
    pub fn dominates(&self, dominator: usize, node: usize) -> bool {
        !self.is_reachable(node) || self.subtrees[dominator].contains(&self.subtrees[node].start)
    }
}

fn immediate_dominators(parents: &[usize], predecessors: &Neighbours) -> Vec<usize> {
    let count = parents.len();
    let mut forest = Forest {
        ancestors: vec![NONE; count],
        best: (0..count).collect(),
        semi: (0..count).collect(),
        path: Vec::new(),
    };
    // Each node has a list of those that it semidominates, threaded through `next_waiting`.
    let (mut first_waiting, mut next_waiting, mut dominators) = (vec![NONE; count], vec![NONE; count], vec![0; count]);
    for node in (1..count).rev() {
        for &predecessor in predecessors.of(node) {
            let best = forest.least_on_path(predecessor);
            forest.semi[node] = forest.semi[node].min(forest.semi[best]);
        }
        next_waiting[node] = std::mem::replace(&mut first_waiting[forest.semi[node]], node);
        forest.ancestors[node] = parents[node];
        let mut waiting = std::mem::replace(&mut first_waiting[parents[node]], NONE);
        while waiting != NONE {
            let best = forest.least_on_path(waiting);
            dominators[waiting] = if forest.semi[best] < forest.semi[waiting] { best } else { parents[node] };
            waiting = next_waiting[waiting];
        }
    }
    for node in 1..count {
        if dominators[node] != forest.semi[node] {
            dominators[node] = dominators[dominators[node]];
        }
    }
    dominators
}

/// The part of the search tree that has been processed.
struct Forest {
    ancestors: Vec<usize>,
    /// The node with the least semidominator between each node and its entry in `ancestors`.
    best: Vec<usize>,
    semi: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    fn least_on_path(&mut self, node: usize) -> usize {
        let mut top = node;
        while self.ancestors[top] != NONE && self.ancestors[self.ancestors[top]] != NONE {
            self.path.push(top);
            top = self.ancestors[top];
        }
        while let Some(lower) = self.path.pop() {
            let ancestor = self.ancestors[lower];
            if self.semi[self.best[ancestor]] < self.semi[self.best[lower]] {
                self.best[lower] = self.best[ancestor];
            }
            self.ancestors[lower] = self.ancestors[ancestor];
        }
        self.best[node]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reaches(edges: &[(usize, usize)], goal: usize, avoided: usize) -> bool {
        let mut seen = vec![];
        let mut pending = vec![0];
        while let Some(node) = pending.pop() {
            if node != avoided && !seen.contains(&node) {
                seen.push(node);
                pending.extend(edges.iter().filter(|edge| edge.0 == node).map(|edge| edge.1));
            }
        }
        seen.contains(&goal)
    }

    #[test]
    fn random_graphs_agree_with_the_definition() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let nodes = random.usize(1..12);
            let edges: Vec<_> =
                (0..random.usize(..2 * nodes)).map(|_| (random.usize(..nodes), random.usize(..nodes))).collect();
            let tree = Dominators::new(nodes, &edges, 0);
            for (one, other) in (0..nodes).flat_map(|one| (0..nodes).map(move |other| (one, other))) {
                assert_eq!(tree.dominates(one, other), !reaches(&edges, other, one), "{one} over {other} in {edges:?}");
            }
        }
    }
}
