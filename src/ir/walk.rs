//! The one graph walk. Real graphs are deep and shared, so it keeps its own stack and visits each thing once.

/// A depth-first walk that yields each thing after those it reaches, except along a cycle.
///
/// It borrows nothing between steps, so its user may change the graph while walking.
pub struct PostOrder<T> {
    stack: Vec<Step<T>>,
}

enum Step<T> {
    Enter(T),
    Leave(T),
}

/// Where a walk is told what a thing reaches.
pub struct Edges<'a, T>(&'a mut Vec<Step<T>>);

impl<T> Edges<'_, T> {
    /// These are visited in the order given.
    #[inline]
    pub fn follow(&mut self, targets: impl IntoIterator<Item = T, IntoIter: DoubleEndedIterator>) {
        self.0.extend(targets.into_iter().rev().map(Step::Enter));
    }
}

impl<T> Default for PostOrder<T> {
    fn default() -> Self {
        Self { stack: Vec::new() }
    }
}

impl<T: Copy> PostOrder<T> {
    pub fn from(root: T) -> Self {
        Self { stack: vec![Step::Enter(root)] }
    }

    #[inline]
    pub fn start(&mut self, root: T) {
        self.stack.push(Step::Enter(root));
    }

    /// The next thing whose descendants are done. `enter` returns false for one that it has seen or wants to skip;
    /// otherwise it marks the thing as seen and lists what it reaches.
    #[inline]
    pub fn next(&mut self, mut enter: impl FnMut(T, &mut Edges<T>) -> bool) -> Option<T> {
        loop {
            match self.stack.pop()? {
                Step::Leave(done) => return Some(done),
                Step::Enter(thing) => {
                    let depth = self.stack.len();
                    self.stack.push(Step::Leave(thing));
                    if !enter(thing, &mut Edges(&mut self.stack)) {
                        self.stack.truncate(depth);
                    }
                }
            }
        }
    }

    /// Walks to the end, for a user that does all its work on entering.
    #[inline]
    pub fn run(&mut self, mut enter: impl FnMut(T, &mut Edges<T>) -> bool) {
        while let Some(step) = self.stack.pop() {
            if let Step::Enter(thing) = step {
                enter(thing, &mut Edges(&mut self.stack));
            }
        }
    }
}
