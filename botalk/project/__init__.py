"""botalk.toml: where a project's modules are, and which of them a bot's agents run."""

from botalk.project.extending import nearest_helper_files, read_project, standard_project
from botalk.project.model import FILE_NAME, STANDARD_NAME, Project, ProjectError, Role, Tunable
from botalk.project.reading import nearest_project_file
from botalk.project.spelling import closest, did_you_mean

__all__ = [
    "FILE_NAME",
    "STANDARD_NAME",
    "Project",
    "ProjectError",
    "Role",
    "Tunable",
    "closest",
    "did_you_mean",
    "nearest_helper_files",
    "nearest_project_file",
    "read_project",
    "standard_project",
]
