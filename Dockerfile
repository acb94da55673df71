# A server for the page and its rooms. docs/hosting.md says how to run it.
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
COPY --from=build /source/target/release/raceboard /usr/local/bin/
# A new volume takes its owner from this folder.
RUN install -d -o 7223 -g 7223 -m 700 /data
USER 7223:7223
ENV RACEBOARD_HOME=/data
VOLUME /data
EXPOSE 7223
ENTRYPOINT ["raceboard", "serve", "--listen", "0.0.0.0:7223"]
