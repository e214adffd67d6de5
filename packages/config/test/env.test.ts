import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadEnvFile } from "@kangae/config";
import { expect, onTestFinished, test } from "vitest";

test.each([
  ["a line of spaces", "SHOP=Maple\n  \nSHOP_MODEL=openai:mock\n"],
  ["old Mac line ends", "SHOP=Maple\rSHOP_MODEL=openai:mock\r"],
  ["export, quotes and comments", "  # shop\nexport SHOP='Maple'\nSHOP_MODEL = \"openai:mock\" # for now"],
  ["PowerShell's UTF-16", Buffer.from("\ufeffSHOP=Maple\r\nSHOP_MODEL=openai:mock\r\n", "utf16le")],
])("a .env file with %s loses no variable", (_, content) => {
  const dir = mkdtempSync(join(tmpdir(), "kangae-env-"));
  onTestFinished(() => {
    rmSync(dir, { recursive: true });
    loadEnvFile(dir);
  });
  writeFileSync(join(dir, ".env"), content);
  loadEnvFile(dir);
  expect([process.env.SHOP, process.env.SHOP_MODEL]).toEqual(["Maple", "openai:mock"]);
});
