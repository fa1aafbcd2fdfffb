import pytest


@pytest.fixture
def saved(tmp_path):
    """Write text or bytes as they are, and give the path."""

    def save(content, name="data"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
