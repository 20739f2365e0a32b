# The server and tools, without Qt. From the top of the checkout:
#   docker build --file deploy/docker/Dockerfile --tag retake:0.1.0 .
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
# The compiler and libraries get a layer that a change to the sources leaves alone.
COPY scripts/helpers/setup.sh scripts/helpers/packages.txt scripts/helpers/
RUN ["bash", "-ec", "source scripts/helpers/setup.sh; install_packages build package"]
COPY . .
RUN scripts/package --no-editor

FROM ${BASE}
LABEL org.opencontainers.image.title="Retake" \
      org.opencontainers.image.description="Play-testing with time travel: server and tools"
COPY --from=build /src/build/packages/retake_*.deb /tmp/
RUN useradd --uid 10001 --user-group --create-home --home-dir /var/lib/retake --skel /dev/null retake \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends /tmp/retake_*.deb \
    && rm -rf /tmp/retake_*.deb /var/lib/apt/lists/*
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /var/lib/retake
CMD ["retake-replay", "--help"]
