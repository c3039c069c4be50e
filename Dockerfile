FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/hardknocks \
    && /opt/hardknocks/bin/pip install --no-cache-dir -c /source/constraints.txt "/source[postgres]"

FROM python:3.13-slim
# For names outside ASCII in charts. Add fonts-noto-cjk for Chinese, Japanese and Korean.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-dejavu-core && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --no-create-home hardknocks && install -d -o hardknocks -m 700 /data
COPY --from=build /opt/hardknocks /opt/hardknocks
COPY deploy/entrypoint.sh /opt/hardknocks/entrypoint.sh
ENV PATH=/opt/hardknocks/bin:$PATH DATABASE_URL=sqlite:////data/hardknocks.db
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["sh", "/opt/hardknocks/entrypoint.sh"]
CMD ["run"]
