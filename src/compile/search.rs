//! Finds libNVVM and libdevice, as NVIDIA's installers, NVIDIA's wheels, conda and Debian lay them out.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const LIBRARY_FOLDERS: [&str; 8] =
    ["nvvm/lib64", "nvvm/bin", "nvvm/bin/x64", "lib64", "lib", "bin", "bin/x86_64", "lib/x86_64-linux-gnu"];
const LIBRARY_NAMES: [&str; 2] = ["libnvvm.so", "nvvm64_"];
const LIBDEVICE_FOLDERS: [&str; 4] = ["nvvm/libdevice", "libdevice", "lib", "lib/nvidia-cuda-toolkit/libdevice"];

pub struct Files {
    pub library: PathBuf,
    pub libdevice: PathBuf,
}

/// `folder` is a toolkit, or one that wheels are installed in, or their `nvidia` package.
pub fn in_folder(folder: &Path) -> Option<Files> {
    let packages = if folder.ends_with("nvidia") { folder.into() } else { folder.join("nvidia") };
    std::iter::once(folder.into()).chain(entries(&packages)).find_map(|root| in_toolkit(&root))
}

fn in_toolkit(root: &Path) -> Option<Files> {
    let is_library = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        LIBRARY_NAMES.iter().any(|start| name.starts_with(start))
    };
    let library = LIBRARY_FOLDERS.iter().flat_map(|folder| entries(&root.join(folder))).find(is_library)?;
    let mut libdevices = LIBDEVICE_FOLDERS.iter().map(|folder| root.join(folder).join("libdevice.10.bc"));
    Some(Files { library, libdevice: libdevices.find(|path| path.is_file())? })
}

/// Sorted, and none if the folder cannot be read.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Where `python3` looks for packages.
pub fn python_folders() -> Vec<PathBuf> {
    let script = "import sys; print(*sys.path, sep='\\n')";
    let output = Command::new("python3").args(["-c", script]).stdin(Stdio::null()).output();
    let listed = output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default();
    listed.lines().map(PathBuf::from).collect()
}
