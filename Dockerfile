# Patchbay's archive, with Node and uv for stdio servers. See docs/installing.md.

FROM maven:3.9-eclipse-temurin-17 AS build
COPY . /src
RUN --mount=type=cache,target=/root/.m2 \
    mkdir /opt/patchbay && \
    tar -xzf "$(/src/scripts/package.sh)" -C /opt/patchbay --strip-components=1

FROM node:24-trixie-slim
RUN apt-get update && \
    apt-get install --yes --no-install-recommends ca-certificates curl git python3 tini && \
    rm -rf /var/lib/apt/lists/* && \
    install -d -o node -g node -m 700 /data
COPY --from=astral/uv:0.9 /uv /uvx /usr/local/bin/
COPY --from=eclipse-temurin:17-jre /opt/java/openjdk /opt/java/openjdk
COPY --from=build /opt/patchbay /opt/patchbay

ENV JAVA_HOME=/opt/java/openjdk \
    PATH=/opt/patchbay/bin:/opt/java/openjdk/bin:$PATH \
    HOME=/home/node \
    PATCHBAY_HOME=/data \
    PATCHBAY_HOST=0.0.0.0
# The base image's user "node", by number, so that an orchestrator can tell that it is not root.
USER 1000:1000
WORKDIR /home/node
# A container is always on its first start, so its class-data archive is made now.
RUN /opt/patchbay/libexec/cache.sh "$JAVA_HOME/bin/java" "$HOME/.cache/patchbay"

VOLUME /data
EXPOSE 12006
# The JVM would not reap the processes that servers leave behind.
ENTRYPOINT ["tini", "--", "patchbay"]
