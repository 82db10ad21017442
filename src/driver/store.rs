//! What rules remember. A value is found by its type, so a type that is private to a rule keeps it private too.

use std::any::{Any, TypeId};

#[derive(Default)]
pub struct Store(Vec<(TypeId, Box<dyn Any + Send + Sync>)>);

impl Store {
    #[inline]
    fn position<T: Any>(&self) -> Option<usize> {
        self.0.iter().position(|(own, _)| *own == TypeId::of::<T>())
    }

    #[inline]
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0[self.position::<T>()?].1.downcast_ref()
    }

    #[inline]
    pub fn get_or_default<T: Any + Send + Sync + Default>(&mut self) -> &mut T {
        let position = self.position::<T>().unwrap_or_else(|| {
            self.insert(T::default());
            self.0.len() - 1
        });
        self.0[position].1.downcast_mut().expect("a value is stored under its own type")
    }

    pub fn insert<T: Any + Send + Sync>(&mut self, value: T) {
        self.0.retain(|(own, _)| *own != TypeId::of::<T>());
        self.0.push((TypeId::of::<T>(), Box::new(value)));
    }
}
