//! llama.cpp's sampler chain, through the C interface of its build b9222.

use std::ffi::c_void;
use std::path::Path;

use anyhow::{Context, Result};
use libloading::{Library, Symbol};

use crate::Task;

type Handle = *mut c_void;

#[repr(C)]
struct ChainParams {
    no_perf: bool,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Token {
    id: i32,
    logit: f32,
    probability: f32,
}

#[repr(C)]
struct Tokens {
    data: *mut Token,
    size: usize,
    selected: i64,
    sorted: bool,
}

pub struct Llama(Library);

pub struct Chain<'a> {
    handle: Handle,
    apply: Symbol<'a, unsafe extern "C" fn(Handle, *mut Tokens)>,
    tokens: Vec<Token>,
}

impl Llama {
    pub fn load(path: &Path) -> Result<Self> {
        // SAFETY: the user names the library, whose initialisers are harmless.
        unsafe { Library::new(path) }.map(Self).with_context(|| path.display().to_string())
    }

    /// Top-k comes first, as in llama.cpp's own order. The chain is never freed.
    pub fn chain(&self, task: Task) -> Result<Chain<'_>> {
        // SAFETY: the signatures are those of llama.h, and the chain takes over each stage.
        unsafe {
            let library = &self.0;
            let new: Symbol<unsafe extern "C" fn(ChainParams) -> Handle> =
                library.get(b"llama_sampler_chain_init")?;
            let add: Symbol<unsafe extern "C" fn(Handle, Handle)> =
                library.get(b"llama_sampler_chain_add")?;
            let top_k: Symbol<unsafe extern "C" fn(i32) -> Handle> =
                library.get(b"llama_sampler_init_top_k")?;
            let heat: Symbol<unsafe extern "C" fn(f32) -> Handle> =
                library.get(b"llama_sampler_init_temp")?;
            let top_p: Symbol<unsafe extern "C" fn(f32, usize) -> Handle> =
                library.get(b"llama_sampler_init_top_p")?;
            let draw: Symbol<unsafe extern "C" fn(u32) -> Handle> =
                library.get(b"llama_sampler_init_dist")?;
            let handle = new(ChainParams { no_perf: true });
            if let Some(k) = task.top_k {
                add(handle, top_k(k as i32));
                add(handle, heat(task.temperature));
            }
            add(handle, top_p(task.top_p, 1));
            add(handle, draw(0));
            Ok(Chain { handle, apply: library.get(b"llama_sampler_apply")?, tokens: Vec::new() })
        }
    }
}

impl Chain<'_> {
    /// Fills the array of candidates for each row, as `llama_sampler_sample` does.
    pub fn sample(&mut self, row: &[f32]) -> Result<u32> {
        self.tokens.clear();
        let token = |(id, &logit): (usize, &f32)| Token { id: id as i32, logit, probability: 0.0 };
        self.tokens.extend(row.iter().enumerate().map(token));
        let mut all =
            Tokens { data: self.tokens.as_mut_ptr(), size: row.len(), selected: -1, sorted: false };
        // SAFETY: the array outlives the call, and leaves it with `size` entries at `data`.
        let kept = unsafe {
            (self.apply)(self.handle, &mut all);
            std::slice::from_raw_parts(all.data, all.size)
        };
        Ok(kept.get(all.selected as usize).context("llama.cpp selected no token")?.id as u32)
    }
}
