FROM python:3.13-slim AS build
RUN python -m venv /opt/cmo
COPY . /source
RUN /opt/cmo/bin/pip install --no-cache-dir --constraint /source/requirements.lock /source

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin cmo \
    && install --directory --owner cmo --group cmo --mode 700 /data
COPY --from=build /opt/cmo /opt/cmo
ENV PATH=/opt/cmo/bin:$PATH CMO_DATABASE=/data/cmo.db
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["cmo"]
CMD ["run"]
