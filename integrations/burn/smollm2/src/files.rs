//! A model's files, from a folder or from the Hugging Face hub.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hf_hub::Cache;
use hf_hub::api::sync::{ApiBuilder, ApiError};
use indicatif::{ProgressBar, ProgressStyle};

const NAMES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];

pub struct ModelFiles {
    pub config: PathBuf,
    pub tokenizer: PathBuf,
    pub weights: PathBuf,
}

impl ModelFiles {
    /// `model` is a folder if one has that name, and else a name on the hub.
    pub fn find(model: &str) -> Result<Self> {
        let is_folder = Path::new(model).is_dir() || model.starts_with(['.', '/']);
        let advice = |name| {
            format!(
                "{name} of {model} could not be downloaded. Check the name and the network, and run \
                 this again. Or put {} in a folder, and pass --model FOLDER",
                NAMES.join(", ")
            )
        };
        let find = |name| {
            if is_folder {
                in_folder(model, name)
            } else {
                download(model, name).with_context(|| advice(name))
            }
        };
        let [config, tokenizer, weights] = NAMES;
        Ok(Self { config: find(config)?, tokenizer: find(tokenizer)?, weights: find(weights)? })
    }
}

fn in_folder(folder: &str, name: &str) -> Result<PathBuf> {
    let path = Path::new(folder).join(name);
    ensure!(path.is_file(), "{} is missing; the folder needs {}", path.display(), NAMES.join(", "));
    Ok(path)
}

fn download(model: &str, name: &str) -> Result<PathBuf> {
    let mirrored = Cache::from_env().path().join("mirrored").join(model).join(name);
    if mirrored.is_file() {
        return Ok(mirrored);
    }
    let repository = ApiBuilder::from_env().with_progress(true).build()?.model(model.into());
    match repository.get(name) {
        // Some mirrors leave out the headers by which the hub's cache names a file.
        Err(ApiError::MissingHeader(_)) => {
            fetch(&repository.url(name), &mirrored).map(|()| mirrored)
        }
        found => Ok(found?),
    }
}

/// The file appears only once it is whole.
fn fetch(url: &str, path: &Path) -> Result<()> {
    let response = ureq::builder().try_proxy_from_env(true).build().get(url).call()?;
    let length = response.header("content-length").and_then(|text| text.parse().ok());
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes} {eta}")?;
    let bar = ProgressBar::new(length.unwrap_or(0)).with_style(style);
    let partial = path.with_extension(format!("part{}", std::process::id()));
    path.parent().map(std::fs::create_dir_all).transpose()?;
    std::io::copy(&mut bar.wrap_read(response.into_reader()), &mut File::create(&partial)?)?;
    Ok(std::fs::rename(partial, path)?)
}
