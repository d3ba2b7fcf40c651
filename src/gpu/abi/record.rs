//! Records of words that describe their own layout.

use bytemuck::Pod;

/// What a shader sees in a field.
pub enum Layout {
    Word,
    SignedWord,
    /// Two words, the low one first.
    Pair,
    Record {
        name: &'static str,
        fields: &'static [(&'static str, &'static Layout)],
    },
}

/// Words with no padding between them.
pub(crate) trait Record: Pod {
    const LAYOUT: Layout;
    const WORDS: u32 = (size_of::<Self>() / 4) as u32;

    fn words(&self) -> &[u32] {
        bytemuck::cast_slice(core::slice::from_ref(self))
    }

    /// The record at the start of `words`.
    fn read(words: &[u32]) -> Self {
        bytemuck::cast_slice(&words[..Self::WORDS as usize])[0]
    }
}

/// A 64-bit value. WGSL aligns it to 8 bytes, so only records that are loaded by words have one.
pub(crate) type Pair = [u32; 2];

impl Record for u32 {
    const LAYOUT: Layout = Layout::Word;
}

impl Record for i32 {
    const LAYOUT: Layout = Layout::SignedWord;
}

impl Record for Pair {
    const LAYOUT: Layout = Layout::Pair;
}

/// Defines records, and a table of their layouts.
macro_rules! records {
    ($table:ident: $($(#[$doc:meta])* $name:ident {
        $($(#[$field_doc:meta])* $field:ident: $type:ty,)*
    })*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
            #[repr(C)]
            pub(crate) struct $name { $($(#[$field_doc])* pub $field: $type,)* }

            impl Record for $name {
                const LAYOUT: Layout = Layout::Record {
                    name: stringify!($name),
                    fields: &[$((stringify!($field), &<$type>::LAYOUT)),*],
                };
            }
        )*
        pub const $table: &[Layout] = &[$($name::LAYOUT),*];
    };
}

pub(super) use records;
