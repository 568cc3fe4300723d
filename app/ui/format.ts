/** Made as the page loads: the first use of `Intl` is slow. */
export const formatCount: (count: number) => string = new Intl.NumberFormat('en').format;
