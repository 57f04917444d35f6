#!/usr/bin/env bats
# On random clusters, the makeRoom pods are enough, break no guard, and matter least.
load ../tools/common

@test "gpushare: one card" {
  "$TOOLS/check-make-room" gpushare 1 150
}

@test "HAMi: several cards, held by pods that span cards" {
  "$TOOLS/check-make-room" hami 1 150
}

@test "whole GPUs" {
  "$TOOLS/check-make-room" whole 1 150
}
