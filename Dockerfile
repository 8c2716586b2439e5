FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/app uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.12-slim
COPY --from=build /app /app
RUN useradd --system blackletter && install -d -m 700 -o blackletter /data
USER blackletter
ENV PATH=/app/bin:$PATH BLACKLETTER_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["blackletter", "--host", "0.0.0.0"]
