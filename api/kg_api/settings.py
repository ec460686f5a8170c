import os
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from kg.errors import ParleyError

_PATH = r"(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*/?"


class Settings(BaseSettings):
    """How a store is served. What is not given comes from its `KG_*` variable, else from the default."""

    model_config = SettingsConfigDict(env_prefix="KG_", env_ignore_empty=True, frozen=True)

    token: SecretStr | None = None
    read_token: SecretStr | None = None
    private: bool = False
    full_text: bool = True
    query_timeout: float = Field(10, gt=0, le=86_400)
    query_memory: int = Field(1000, ge=100, le=10_000_000)
    query_result: float = Field(50, gt=0, le=100_000)
    query_workers: int = Field(max(4, os.cpu_count() or 1), ge=1, le=1000)
    root_path: str = Field("", pattern=f"^{_PATH}$")
    public_url: str | None = Field(None, pattern=rf"^https?://[A-Za-z0-9.:\[\]-]+{_PATH}$")
    allowed_hosts: Annotated[tuple[str, ...], NoDecode] = ()
    cors_origins: Annotated[tuple[str, ...], NoDecode] = ("*",)
    request_log: bool = True

    def __init__(self, **given: Any) -> None:
        try:
            super().__init__(**given)
        except ValidationError as error:
            faults = (f"the setting {fault['loc'][0]} is wrong: {fault['msg']}" for fault in error.errors())
            raise ParleyError("; ".join(faults)) from None

    @field_validator("allowed_hosts", "cors_origins", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.lower().replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("token", "read_token")
    @classmethod
    def _trim(cls, value: SecretStr | None) -> SecretStr | None:
        token = value.get_secret_value().strip() if value else ""
        return SecretStr(token) if token else None

    @property
    def prefix(self) -> str:
        return (self.root_path or urlsplit(self.public_url or "").path).rstrip("/")
