variable "buckets" {
  default = ["acme-backups", "acme-invoices", "acme-uploads"]
}

resource "aws_s3_bucket" "store" {
  count         = length(var.buckets)
  bucket        = var.buckets[count.index]
  force_destroy = true
}
