type Case = { output: string; columns: { order: string } };

export function quotesAnotherOrder({ output, columns }: Case): boolean {
  const orders = output.match(/\b[A-Z]\d{4}\b/g) ?? [];
  return orders.some((order) => order !== columns.order);
}
