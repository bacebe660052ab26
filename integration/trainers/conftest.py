import pytest


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    from models import save_model

    return save_model(tmp_path_factory.mktemp("model"))
